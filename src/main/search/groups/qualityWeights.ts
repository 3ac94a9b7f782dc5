import { type Quality, type QualityWeight, qualities } from '../../../shared/contract/examples.ts';
import type { Layout } from '../../features/layout.ts';
import { sumOf } from './groups.ts';
import { featuresOn, type Weighing } from './space.ts';

export interface WeighedLayout {
  layout: Layout;
  /** 0 for a layout that the search left out. */
  share: number;
  weighing?: Weighing;
}

/** Sums up the features' weights in plain qualities. A feature of several qualities is shared between them. */
export function qualityWeights(layouts: readonly WeighedLayout[], off: readonly Quality[]): QualityWeight[] {
  const totals = qualities.map((quality) => ({
    quality,
    weight: 0,
    features: 0,
    cancelled: 0,
    off: off.includes(quality),
  }));
  for (const { layout, share, weighing } of layouts) {
    const parts = partsOf(layout, weighing, off);
    const scale = share / (sumOf(parts) || 1);
    const cancelled = new Set(weighing?.cancelled);
    let feature = 0;
    for (const block of layout.blocks) {
      for (const ofFeature of block.qualities) {
        for (const quality of ofFeature) {
          const total = totals[qualities.indexOf(quality)];
          total.weight += (scale * (parts[feature] ?? 0)) / ofFeature.length;
          total.features++;
          if (cancelled.size > 0 && cancelled.has(feature)) total.cancelled++;
        }
        feature++;
      }
    }
  }
  return totals.filter(({ features }) => features > 0);
}

/** Where no feature varies, as in a library of one, those that are on weigh the same. */
function partsOf(layout: Layout, weighing: Weighing | undefined, off: readonly Quality[]): ArrayLike<number> {
  if (!weighing) return [];
  if (sumOf(weighing.parts) > 0) return weighing.parts;
  const parts = new Float32Array(weighing.parts.length);
  for (const feature of featuresOn(layout, off)) parts[feature] = 1;
  return parts;
}
