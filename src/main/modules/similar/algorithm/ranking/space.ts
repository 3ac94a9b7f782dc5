import type { Quality } from '../../../../../shared/contract/similar.ts';
import { VECTOR_SCALE } from '../../../../compute/embedding/vector.ts';
import { type Groups, mapGroups } from '../../../../compute/groups.ts';
import type { Neighbour } from '../../../../compute/nearest.ts';
import type { Scope } from '../../../../compute/scope.ts';
import type { VectorStore } from '../../../../compute/vectors/store.ts';
import { type FeatureSchema, valuesOf } from '../features/schema.ts';

/** One kind of descriptor's part in a search. */
export interface Space {
  schema: FeatureSchema;
  store: VectorStore;
  /** The shares of a search's spaces add up to 1. The largest comes first. */
  share: number;
  examples: Groups<Uint8Array>;
}

export interface RankRequest {
  spaces: readonly Space[];
  off: readonly Quality[];
  scope: Scope;
  count: number;
  /** The examples' own photos. */
  excluded: ReadonlySet<number>;
}

/** How a metric weighted one space's features. */
export interface SpaceWeights {
  /** In proportion to each feature's part in a typical distance. */
  contributions: ArrayLike<number>;
  cancelled?: readonly number[];
}

export interface Ranking {
  nearest: Neighbour[];
  /** The distances of a sample of the library. */
  background: ArrayLike<number>;
  /** The greatest distance of a good match, which a ranker gives if it has a scale of its own. */
  divider?: number;
  /** One for each space. */
  spaceWeights: SpaceWeights[];
}

export type Ranker = (request: RankRequest) => Ranking;

export const isBySubject = ({ spaces }: Pick<RankRequest, 'spaces'>): boolean => spaces[0].schema.kind === 'subject';

/** The cosine of each photo with a vector of the subject's space. Unlike a distance, it is the same in any library. */
export function cosinesWith({ store }: Space, query: Float32Array, ids: readonly number[]): Float32Array {
  const weights = new Float32Array(query.length).fill(0.5 / VECTOR_SCALE ** 2);
  return store.measure({ query, weights, power: 2 }, ids).map((distance) => 1 - distance);
}

export function exampleValues({ schema, examples }: Space): Groups<Float32Array> {
  return mapGroups(examples, (bytes) => valuesOf(schema, bytes));
}

/** The features that depend on no quality that is switched off. */
export function featuresOn({ blocks }: FeatureSchema, off: readonly Quality[]): number[] {
  const on: number[] = [];
  let feature = 0;
  for (const block of blocks) {
    for (const qualities of block.qualities) {
      if (off.length === 0 || !qualities.some((quality) => off.includes(quality))) on.push(feature);
      feature++;
    }
  }
  return on;
}

/** What scales each feature by its spread over the library. One that never varies cannot tell photos apart. */
export function scalesOf({ store }: Space): Float32Array {
  return store.memoise('scales', () => store.spread.deviations.map((deviation) => (deviation > 0 ? 1 / deviation : 0)));
}

export function scaledExamples(space: Space): Groups<Float32Array> {
  const scales = scalesOf(space);
  return mapGroups(exampleValues(space), (values) => values.map((value, feature) => value * scales[feature]));
}
