import { neighboursOf, pairKey } from './grouping.ts';
import { type Link, MIN_RETAKE_CORRELATION } from './judge.ts';
import { type CandidatePair, type KeyIndex, mayShareColours } from './keyIndex.ts';
import type { Summaries } from './summaries.ts';

/** A retake is sought among so many of the next photos. */
const FOLLOWING = 4;
const PHOTOS_A_STEP = 100;
/** A photo with more copies than this is rather a frame of a series. */
const MAX_COPIES_TO_PAIR = 6;

/** The pairs worth judging among the pictures of the index, a few at a time. */
export function* candidatesOf(
  summaries: Summaries,
  index: KeyIndex,
  byDate: () => number[],
): Generator<CandidatePair[]> {
  const found: CandidatePair[] = [];
  const seen = new Set<number>();
  const isWorthJudging = ({ first, second }: CandidatePair) =>
    !seen.has(pairKey(first, second)) &&
    seen.add(pairKey(first, second)) &&
    mayShareColours(summaries.traits(first), summaries.traits(second));
  function* inSteps(count: number, collect: (at: number) => void): Generator<CandidatePair[]> {
    for (let start = 0; start < count; start += PHOTOS_A_STEP) {
      for (let at = start; at < Math.min(count, start + PHOTOS_A_STEP); at++) collect(at);
      yield found.splice(0).filter(isWorthJudging);
    }
  }
  yield* inSteps(index.ids.length, (row) => found.push(...index.candidatesOf(row)));

  // A retake can be too unlike its neighbour for the index, and a long burst crowds it.
  const timeline = byDate().filter((id) => index.has(id));
  yield* inSteps(timeline.length, (at) => {
    const first = timeline[at];
    for (let next = at + 1; next <= at + FOLLOWING && next < timeline.length; next++) {
      const second = timeline[next];
      const correlation = summaries.correlation(first, second);
      if (correlation >= MIN_RETAKE_CORRELATION) found.push({ first, second, orientation: 0, correlation });
    }
  });
}

/** Two copies of one photo are worth judging, even if they were trimmed so differently that the index missed the pair. */
export function pairsOfCopies(
  summaries: Summaries,
  copies: Pick<Link, 'first' | 'second'>[],
  isWanted: (first: number, second: number) => boolean,
): CandidatePair[] {
  const pairs = new Map<number, CandidatePair>();
  for (const ids of neighboursOf(copies).values()) {
    if (ids.length > MAX_COPIES_TO_PAIR) continue;
    for (const first of ids) {
      for (const second of ids.filter((id) => id > first && isWanted(first, id))) {
        const correlations = Array.from({ length: 8 }, (_, turn) => summaries.correlation(first, second, turn));
        const correlation = Math.max(...correlations);
        const orientation = correlations.indexOf(correlation);
        pairs.set(pairKey(first, second), { first, second, orientation, correlation });
      }
    }
  }
  return [...pairs.values()];
}
