import type { Rect } from '../../../../../shared/contract/query.ts';
import { area, intersection } from '../../../../../shared/regions.ts';
import { Rows } from '../../../../compute/rows.ts';
import type { DescriptorStore } from '../../../../compute/store.ts';
import { deltaKernel } from './generated/delta.ts';
import { LowerBoundFilter } from './lowerBoundFilter.ts';
import type { Preset } from './presets.ts';
import type { NodeRows } from './terms.ts';

/** The multi-level feature vectors of one preset. */
export class TreeStore implements DescriptorStore {
  readonly preset: Preset;
  readonly rows: NodeRows;
  readonly lowerBounds: LowerBoundFilter;

  constructor(preset: Preset) {
    this.preset = preset;
    this.rows = new Rows(deltaKernel(), preset.partition.length * preset.descriptor.length);
    this.lowerBounds = new LowerBoundFilter(preset, this.rows);
  }

  get extraBytesPerPhoto(): number {
    return this.lowerBounds.bytesPerPhoto;
  }

  set(photoId: number, tree: Uint8Array): void {
    this.lowerBounds.update(this.rows.set(photoId, tree));
  }

  delete(photoId: number): void {
    const refilled = this.rows.delete(photoId);
    if (refilled !== undefined) this.lowerBounds.update(refilled);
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
