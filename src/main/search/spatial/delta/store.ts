import type { Rect } from '../../../../shared/contract/query.ts';
import type { DeltaName } from '../../../../shared/contract/spatial.ts';
import { area, intersection } from '../../../../shared/regions.ts';
import type { Preset } from '../../../features/spatial/presets.ts';
import { deltaKernel } from '../../../kernels/generated/delta.ts';
import type { DescriptorSink } from '../../scope.ts';
import { Rows } from '../rows.ts';
import { type Summary, summariesOf, summarise } from './summaries.ts';

const BLOCK_BYTES = 32;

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

  /** The mean descriptor of the nodes under an area, at the level whose nodes are nearest to it in size. */
  describeArea(row: Uint8Array, rect: Rect): number[] {
    const { partition } = this.preset;
    const level = Math.min(partition[partition.length - 1].level, Math.round(-Math.log2(area(rect)) / 2));
    const sums = new Array<number>(this.#length).fill(0);
    let total = 0;
    partition.forEach((node, index) => {
      const shared = node.level === level ? area(intersection(node.rect, rect)) : 0;
      total += shared;
      const start = this.#offset(index);
      for (let feature = 0; shared > 0 && feature < sums.length; feature++)
        sums[feature] += shared * row[start + feature];
    });
    return sums.map((sum) => sum / total);
  }

  /** Puts sums of terms side by side in scratch memory, for the kernel. `slack` is taken off every difference. */
  compile(sums: readonly (readonly Term[])[], delta: DeltaName, slack = 0): number {
    const { kernel } = this.rows;
    const headers = sums.flatMap((terms) => {
      const fields = terms.map((term) => this.#compileFeatures(term));
      const start = kernel.allocate(16 * terms.length);
      terms.forEach(({ weight }, index) => {
        kernel.ints(start + 16 * index, 3).set(fields[index]);
        kernel.floats(start + 16 * index + 12, 1)[0] = weight;
      });
      return [start, start + 16 * terms.length, Number(delta === 'l2'), slack];
    });
    return this.rows.put(new Uint8Array(Int32Array.from(headers).buffer));
  }

  #offset(node: number): number {
    return (this.summaries.length + node) * this.#length;
  }

  #compileFeatures({ wanted, node, atRoot }: Term): number[] {
    const { rootFeatures } = this.preset;
    const first = rootFeatures && !atRoot ? rootFeatures : 0;
    const count = (rootFeatures && atRoot ? rootFeatures : this.#length) - first;
    const blocks = new Uint8Array(Math.ceil(count / 16) * BLOCK_BYTES);
    for (let index = 0; index < count; index++) {
      const block = (index >> 4) * BLOCK_BYTES;
      blocks[block + (index & 15)] = wanted[first + index];
      blocks[block + 16 + (index & 15)] = 0xff;
    }
    const start = this.rows.put(blocks);
    return [start, start + blocks.length, this.#offset(node) + first];
  }
}
