import { isGrey, type Traits } from '../../../compute/fingerprint/fingerprint.ts';
import { pairKey } from './grouping.ts';
import { MIN_RETAKE_LIKENESS } from './judge.ts';
import { type Candidate, KeyIndex } from './keyIndex.ts';
import type { Summaries } from './summaries.ts';

export interface Examination {
  /** One photo for each content. */
  pictures: number[];
  /** Those that have not been compared with the rest yet. */
  fresh: Set<number>;
  byDate: number[];
}

/** A retake is sought among so many of the next photos. */
const FOLLOWING = 4;
const PHOTOS_A_STEP = 100;

/** No edit that makes a copy, and no retake, turns the mean colour far. Losing the colour is another matter. */
function mayShareColours(a: Traits, b: Traits): boolean {
  if (isGrey(a) || isGrey(b)) return true;
  return Math.hypot(a.blue - b.blue, a.red - b.red) <= 4 + 0.3 * Math.max(a.saturation, b.saturation);
}

/** The pairs worth judging that hold a fresh picture, a few at a time. */
export function* candidatesOf(summaries: Summaries, { pictures, fresh, byDate }: Examination): Generator<Candidate[]> {
  // Any two blank pictures are alike, and nothing tells which came from which.
  const marked = pictures.filter((id) => summaries.traits(id).marks > 0);
  yield [];
  const index = new KeyIndex(summaries, marked);
  const found: Candidate[] = [];
  const seen = new Set<number>();
  const isWorthJudging = ({ first, second }: Candidate) =>
    !seen.has(pairKey(first, second)) &&
    seen.add(pairKey(first, second)) &&
    mayShareColours(summaries.traits(first), summaries.traits(second));
  function* inSteps(count: number, collect: (at: number) => void): Generator<Candidate[]> {
    for (let start = 0; start < count; start += PHOTOS_A_STEP) {
      for (let at = start; at < Math.min(count, start + PHOTOS_A_STEP); at++) collect(at);
      yield found.splice(0).filter(isWorthJudging);
    }
  }
  yield* inSteps(marked.length, (row) => {
    if (fresh.has(index.ids[row])) found.push(...index.candidatesOf(row));
  });

  // A retake can be too unlike its neighbour for the index, and a long burst crowds it.
  const isMarked = new Set(marked);
  const timeline = byDate.filter((id) => isMarked.has(id));
  yield* inSteps(timeline.length, (at) => {
    const first = timeline[at];
    const isFresh = fresh.has(first);
    for (let next = at + 1; next <= at + FOLLOWING && next < timeline.length; next++) {
      const second = timeline[next];
      const likeness = isFresh || fresh.has(second) ? summaries.likeness(first, second) : 0;
      if (likeness >= MIN_RETAKE_LIKENESS) found.push({ first, second, orientation: 0, likeness });
    }
  });
}
