import { contains } from '../../../../../shared/regions.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { resample } from '../../../../compute/resample.ts';
import { colourSpread } from './descriptors.ts';
import type { Preset } from './presets.ts';

/**
 * The multi-level feature vector: each node's descriptor, in the order of the partition. A node that an adaptive
 * tree lacks holds the descriptor of its parent, so that any two trees have the same nodes.
 */
export function featureTree(pixels: Pixels, { partition, descriptor, uniformBelow = 0 }: Preset): Uint8Array {
  const { side, length } = descriptor;
  const tree = new Uint8ClampedArray(partition.length * length);
  const finest = side << partition[partition.length - 1].level;
  const square = resample(pixels, { width: finest, height: finest });
  const unsplit: number[] = [];
  partition.forEach(({ rect }, node) => {
    const ancestor = unsplit.find((above) => contains(partition[above].rect, rect));
    if (ancestor !== undefined) {
      tree.copyWithin(node * length, ancestor * length, (ancestor + 1) * length);
      return;
    }
    const quadrant = resample(square, { width: side, height: side }, rect);
    tree.set(descriptor.describe(quadrant), node * length);
    if (uniformBelow > 0 && colourSpread(quadrant) < uniformBelow) unsplit.push(node);
  });
  return new Uint8Array(tree.buffer);
}
