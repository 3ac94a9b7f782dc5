// Scoring searches by example, where a photo's label is its folder.

import type { FeatureSet } from '../../src/shared/contract/query.ts';
import type { ExamplesQuery } from '../../src/shared/contract/similar.ts';
import type { Bench } from './bench.ts';
import type { BenchLibrary, LabelledPhoto } from './libraries.ts';

export const asExamples = (photos: readonly { id: number }[]) => photos.map(({ id }) => ({ source: { photoId: id } }));

/** Learned features are scored only when asked for, since they need a download. */
export function featureSetsOf({ features }: Bench): FeatureSet[] {
  return features ? [features] : ['paper', 'classic'];
}

export interface Judged {
  /** The results, best first, and whether each has the label sought. */
  results: { id: number; isRight: boolean }[];
  /** The photos that have the label. */
  answers: number[];
  good: number;
  ms: number;
}

export function judgeOf({ engine, photos }: BenchLibrary) {
  const classes = Map.groupBy(photos, ({ label }) => label);
  return async ({ label }: LabelledPhoto, query: ExamplesQuery, top?: number): Promise<Judged> => {
    const answers = (classes.get(label) ?? []).map(({ id }) => id);
    const right = new Set(answers);
    const { matches, good, ms } = await engine.call('search.examples', {
      query,
      top: top ?? Math.max(200, 2 * answers.length),
    });
    return { results: matches.map(({ id }) => ({ id, isRight: right.has(id) })), answers, good, ms };
  };
}

/** The measures of one ranking, with some photos left out of it. */
export function score({ results, answers, good }: Judged, without: readonly { id: number }[]) {
  const isLeft = (id: number) => !without.some((photo) => photo.id === id);
  const hits = results.filter(({ id }) => isLeft(id)).map(({ isRight }) => isRight);
  const relevant = answers.filter(isLeft).length;
  const rightIn = (count: number) => hits.slice(0, count).filter(Boolean).length;
  const ranks = hits.flatMap((isRight, index) => (isRight ? index + 1 : []));
  const shown = results.slice(0, good).filter(({ id }) => isLeft(id)).length;
  return {
    precisionAt20: rightIn(20) / 20,
    rPrecision: rightIn(relevant) / relevant,
    averagePrecision: ranks.reduce((sum, rank, found) => sum + (found + 1) / rank, 0) / relevant,
    /** Of the matches before the divider. */
    precision: rightIn(shown) / Math.max(1, shown),
    recall: rightIn(shown) / relevant,
  };
}

export type Score = ReturnType<typeof score>;
