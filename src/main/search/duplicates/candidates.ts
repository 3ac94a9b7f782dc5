import { isGrey, type Traits } from '../../features/duplicates/fingerprint.ts';
import { pairKey } from './grouping.ts';
import { LEAST_RETAKE_LIKENESS } from './judge.ts';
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
  const seen = new Set<number>();
  const isWorthJudging = ({ first, second }: Candidate) =>
    !seen.has(pairKey(first, second)) &&
    seen.add(pairKey(first, second)) &&
    mayShareColours(summaries.traits(first), summaries.traits(second));
  for (let row = 0; row < marked.length; row++)
    if (fresh.has(index.ids[row])) yield index.candidatesOf(row).filter(isWorthJudging);

  // A retake can be too unlike its neighbour for the index, and a long burst crowds it.
  const isMarked = new Set(marked);
  const timeline = byDate.filter((id) => isMarked.has(id));
  for (let at = 0; at < timeline.length; at++) {
    const first = timeline[at];
    const candidates: Candidate[] = [];
    for (const second of timeline.slice(at + 1, at + 1 + FOLLOWING)) {
      const likeness = fresh.has(first) || fresh.has(second) ? summaries.likeness(first, second) : 0;
      if (likeness >= LEAST_RETAKE_LIKENESS) candidates.push({ first, second, orientation: 0, likeness });
    }
    yield candidates.filter(isWorthJudging);
  }
}
