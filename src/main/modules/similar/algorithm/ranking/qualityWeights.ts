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

/** Features that follow each other and have the same qualities. */
type Run = { first: number; end: number; qualities: readonly Quality[] };
const knownRuns = new WeakMap<FeatureSchema, Run[]>();

function runsOf(schema: FeatureSchema): Run[] {
  let runs = knownRuns.get(schema);
  if (runs) return runs;
  runs = [];
  for (const [feature, qualities] of schema.blocks.flatMap((block) => block.qualities).entries()) {
    const last = runs.at(-1);
    if (last?.qualities === qualities) last.end++;
    else runs.push({ first: feature, end: feature + 1, qualities });
  }
  knownRuns.set(schema, runs);
  return runs;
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
    for (const { first, end, qualities: ofRun } of runsOf(schema)) {
      let sum = 0;
      for (let feature = first; feature < Math.min(end, contributions.length); feature++) sum += contributions[feature];
      const cancelled = weights?.cancelled?.filter((feature) => feature >= first && feature < end).length ?? 0;
      for (const quality of ofRun) {
        const total = totals[qualities.indexOf(quality)];
        total.weight += (scale * sum) / ofRun.length;
        total.features += end - first;
        total.cancelled += cancelled;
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
