import { type Quality, type QualityWeight, qualities } from '../../../../../shared/contract/similar.ts';
import { sumOf } from '../../../../compute/groups.ts';
import type { FeatureSchema } from '../features/schema.ts';
import { featuresOn, type SpaceWeights } from './space.ts';

export interface WeightedSchema {
  schema: FeatureSchema;
  /** 0 for a schema that the search left out. */
  share: number;
  weights?: SpaceWeights;
}

/** Sums up the features' weights in plain qualities. A feature of several qualities is shared between them. */
export function qualityWeights(schemas: readonly WeightedSchema[], off: readonly Quality[]): QualityWeight[] {
  const totals = qualities.map((quality) => ({
    quality,
    weight: 0,
    features: 0,
    cancelled: 0,
    off: off.includes(quality),
  }));
  for (const { schema, share, weights } of schemas) {
    const contributions = contributionsOf(schema, weights, off);
    const scale = share / (sumOf(contributions) || 1);
    const cancelled = new Set(weights?.cancelled);
    let feature = 0;
    for (const block of schema.blocks) {
      for (const ofFeature of block.qualities) {
        for (const quality of ofFeature) {
          const total = totals[qualities.indexOf(quality)];
          total.weight += (scale * (contributions[feature] ?? 0)) / ofFeature.length;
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
function contributionsOf(
  schema: FeatureSchema,
  weights: SpaceWeights | undefined,
  off: readonly Quality[],
): ArrayLike<number> {
  if (!weights) return [];
  if (sumOf(weights.contributions) > 0) return weights.contributions;
  const contributions = new Float32Array(weights.contributions.length);
  for (const feature of featuresOn(schema, off)) contributions[feature] = 1;
  return contributions;
}
