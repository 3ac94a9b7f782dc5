import { neighboursOf, pairKey } from './grouping.ts';
import { type Link, MIN_RETAKE_CORRELATION } from './judge.ts';
import { type CandidatePair, KeyIndex, mayShareColours } from './keyIndex.ts';
import type { Summaries } from './summaries.ts';

export interface CandidateSearch {
  /** One photo for each content. */
  pictures: number[];
  /** Those that have not been compared with the rest yet. */
  fresh: Set<number>;
  byDate: number[];
}

/** A retake is sought among so many of the next photos. */
const FOLLOWING = 4;
const PHOTOS_A_STEP = 100;
/** A photo with more copies than this is rather a frame of a series. */
const MAX_COPIES_TO_PAIR = 6;

/** The pairs worth judging that hold a fresh picture, a few at a time. */
export function* candidatesOf(
  summaries: Summaries,
  { pictures, fresh, byDate }: CandidateSearch,
): Generator<CandidatePair[]> {
  // Any two blank pictures are alike, and nothing tells which came from which.
  const detailed = pictures.filter((id) => summaries.traits(id).detailCells > 0);
  yield [];
  const index = new KeyIndex(summaries, detailed);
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
  yield* inSteps(detailed.length, (row) => {
    if (fresh.has(index.ids[row])) found.push(...index.candidatesOf(row));
  });

  // A retake can be too unlike its neighbour for the index, and a long burst crowds it.
  const isDetailed = new Set(detailed);
  const timeline = byDate.filter((id) => isDetailed.has(id));
  yield* inSteps(timeline.length, (at) => {
    const first = timeline[at];
    const isFresh = fresh.has(first);
    for (let next = at + 1; next <= at + FOLLOWING && next < timeline.length; next++) {
      const second = timeline[next];
      const correlation = isFresh || fresh.has(second) ? summaries.correlation(first, second) : 0;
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
