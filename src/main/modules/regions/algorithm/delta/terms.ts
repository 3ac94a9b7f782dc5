import type { DeltaName } from '../../../../../shared/contract/regions.ts';
import type { Rows } from '../../../../compute/rows.ts';
import { copyIn } from '../../../../compute/scratch.ts';
import type { deltaKernel } from './generated/delta.ts';
import type { Preset } from './presets.ts';

const BLOCK_BYTES = 32;
const TERM_BYTES = 16;

/** Each row is a photo's descriptors, one after another. */
export type NodeRows = Rows<ReturnType<typeof deltaKernel>['exports']>;

/** One w_n δ(i, j, n) of the Δ-distance. */
export interface Term {
  /** The query's descriptor. */
  wanted: Uint8Array;
  /** Which descriptor of the photo's row to compare it with. */
  node: number;
  /** w_n / W */
  weight: number;
  /** Whether to compare the features that the preset gives to the root. */
  atRoot: boolean;
}

export function nodeOf({ descriptor: { length } }: Preset, row: Uint8Array, node: number): Uint8Array {
  return row.subarray(node * length, (node + 1) * length);
}

/** Where the features by which a node is compared start and end. */
export function comparedFeatures({ rootFeatures, descriptor }: Preset, atRoot: boolean): [number, number] {
  return atRoot ? [0, rootFeatures ?? descriptor.length] : [rootFeatures ?? 0, descriptor.length];
}

/** Puts the compared features in scratch memory. Returns where they start and end, and their offset in a row. */
function putFeatures(rows: NodeRows, preset: Preset, { wanted, node, atRoot }: Term): number[] {
  const [first, end] = comparedFeatures(preset, atRoot);
  const features = wanted.subarray(first, end);
  const bytes = Math.ceil(features.length / 16) * BLOCK_BYTES;
  const start = rows.kernel.allocate(bytes);
  const blocks = rows.kernel.bytes(start, bytes).fill(0);
  features.forEach((feature, index) => {
    const at = (index >> 4) * BLOCK_BYTES + (index & 15);
    blocks[at] = feature;
    blocks[at + 16] = 0xff;
  });

  return [start, start + blocks.length, node * wanted.length + first];
}

/** Puts sums of terms side by side in scratch memory, for the kernel. */
export function putSums(rows: NodeRows, preset: Preset, sums: readonly (readonly Term[])[], delta: DeltaName): number {
  const headers = sums.flatMap((terms) => {
    const fields = new Int32Array((terms.length * TERM_BYTES) / 4);
    const weights = new Float32Array(fields.buffer);
    terms.forEach((term, index) => {
      fields.set(putFeatures(rows, preset, term), 4 * index);
      weights[4 * index + 3] = term.weight;
    });
    const start = copyIn(rows.kernel, fields);
    return [start, start + fields.byteLength, Number(delta === 'l2'), 0];
  });
  return copyIn(rows.kernel, Int32Array.from(headers));
}
