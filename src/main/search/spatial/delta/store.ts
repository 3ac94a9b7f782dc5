import type { Rect } from '../../../../shared/contract/query.ts';
import { area, intersection } from '../../../../shared/regions.ts';
import type { Preset } from '../../../features/spatial/presets.ts';
import { deltaKernel } from '../../../kernels/generated/delta.ts';
import type { DescriptorSink } from '../../scope.ts';
import { Rows } from '../rows.ts';
import { type Bound, boundsFor, summarise } from './summaries.ts';
import type { NodeRows } from './terms.ts';

/** The multi-level feature vectors of one preset. A photo has the same slot in all of the rows. */
export class TreeStore implements DescriptorSink {
  readonly preset: Preset;
  readonly rows: NodeRows;
  /** Each bound has rows of its own, so that filtering reads little memory. The coarsest is first. */
  readonly bounds: { summaries: Bound; rows: NodeRows }[];

  constructor(preset: Preset) {
    this.preset = preset;
    const rowsOf = (descriptors: number) => new Rows(deltaKernel(), descriptors * preset.descriptor.length);
    this.rows = rowsOf(preset.partition.length);
    this.bounds = boundsFor(preset).map((summaries) => ({ summaries, rows: rowsOf(summaries.length) }));
  }

  get bytesAPhoto(): number {
    return this.bounds.reduce((sum, { rows }) => sum + rows.stride, this.rows.stride);
  }

  set(photoId: number, tree: Uint8Array): void {
    this.rows.add(photoId).set(tree);
    for (const { summaries, rows } of this.bounds) summarise(tree, summaries, rows.add(photoId));
  }

  delete(photoId: number): void {
    for (const { rows } of [this, ...this.bounds]) rows.delete(photoId);
  }

  /** The mean descriptor of the nodes under an area, at the level whose nodes are nearest to it in size. */
  describeArea(tree: Uint8Array, rect: Rect): number[] {
    const { partition, descriptor } = this.preset;
    const level = Math.min(partition[partition.length - 1].level, Math.round(-Math.log2(area(rect)) / 2));
    const sums = new Array<number>(descriptor.length).fill(0);
    let total = 0;
    partition.forEach((node, index) => {
      const shared = node.level === level ? area(intersection(node.rect, rect)) : 0;
      total += shared;
      for (let feature = 0; shared > 0 && feature < sums.length; feature++)
        sums[feature] += shared * tree[index * sums.length + feature];
    });
    return sums.map((sum) => sum / total);
  }
}
