import type { DeltaName } from '../../../../shared/contract/spatial.ts';
import type { Preset } from '../../../features/spatial/presets.ts';
import { deltaKernel } from '../../../kernels/generated/delta.ts';
import type { DescriptorSink } from '../../scope.ts';
import { Rows } from '../rows.ts';
import { type Summary, summariesOf, summarise } from './summaries.ts';

const BLOCK_BYTES = 48;
/** The kernel's weight for a feature that counts in full. */
const FULL_WEIGHT = 64;

/** One w_n δ(i, j, n) of the Δ-distance. */
export interface Term {
  /** The query's descriptor. */
  wanted: Uint8Array;
  /** The photo's node to compare it with. Summaries count back from -1. */
  node: number;
  /** w_n / W */
  weight: number;
  /** Whether the root of either tree is compared. */
  atRoot: boolean;
  /** From 0 to just under 2, for each feature. They are 1 unless given. */
  featureWeights?: ArrayLike<number>;
}

/** The multi-level feature vectors of one preset. A row holds a photo's summaries, then its nodes. */
export class TreeStore implements DescriptorSink {
  readonly preset: Preset;
  readonly rows: Rows<ReturnType<typeof deltaKernel>['exports']>;
  /** The whole one, then the quarters. */
  readonly summaries: Summary[];
  readonly #length: number;

  constructor(preset: Preset) {
    this.preset = preset;
    const { whole, quarters } = summariesOf(preset);
    this.summaries = [whole, ...quarters];
    this.#length = preset.descriptor.length;
    this.rows = new Rows(deltaKernel(), (this.summaries.length + preset.partition.length) * this.#length);
  }

  set(photoId: number, tree: Uint8Array): void {
    this.layOut(tree, this.rows.add(photoId));
  }

  delete(photoId: number): void {
    this.rows.delete(photoId);
  }

  /** Makes a row of a tree. */
  layOut(tree: Uint8Array, row: Uint8Array = new Uint8Array(this.#offset(this.preset.partition.length))): Uint8Array {
    row.set(tree, this.#offset(0));
    for (const [index, summary] of this.summaries.entries()) summarise(tree, summary, this.nodeOf(row, -1 - index));
    return row;
  }

  nodeOf(row: Uint8Array, node: number): Uint8Array {
    return row.subarray(this.#offset(node), this.#offset(node + 1));
  }

  /** Puts sums of terms side by side in scratch memory, for the kernel. `slack` is taken off every difference. */
  compile(sums: readonly (readonly Term[])[], delta: DeltaName, slack = 0): number {
    const { kernel } = this.rows;
    const headers = sums.flatMap((terms) => {
      const fields = terms.map((term) => this.#compileFeatures(term));
      const start = kernel.allocate(16 * terms.length);
      terms.forEach(({ weight }, index) => {
        kernel.ints(start + 16 * index, 3).set(fields[index]);
        kernel.floats(start + 16 * index + 12, 1)[0] = weight / (delta === 'l2' ? Math.sqrt(FULL_WEIGHT) : FULL_WEIGHT);
      });
      return [start, start + 16 * terms.length, Number(delta === 'l2'), slack];
    });
    return this.rows.put(new Uint8Array(Int32Array.from(headers).buffer));
  }

  #offset(node: number): number {
    return (this.summaries.length + node) * this.#length;
  }

  #compileFeatures({ wanted, node, atRoot, featureWeights }: Term): number[] {
    const { rootFeatures } = this.preset;
    const first = rootFeatures && !atRoot ? rootFeatures : 0;
    const count = (rootFeatures && atRoot ? rootFeatures : this.#length) - first;
    const blocks = new Uint8Array(Math.ceil(count / 16) * BLOCK_BYTES);
    for (let index = 0; index < count; index++) {
      const block = (index >> 4) * BLOCK_BYTES;
      blocks[block + (index & 15)] = wanted[first + index];
      blocks[block + 16 + 2 * (index & 15)] = Math.min(
        127,
        Math.round(FULL_WEIGHT * (featureWeights?.[first + index] ?? 1)),
      );
    }
    const start = this.rows.put(blocks);
    return [start, start + blocks.length, this.#offset(node) + first];
  }
}
