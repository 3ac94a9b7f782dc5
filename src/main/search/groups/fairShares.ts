// A beach and a mountain may lie no further apart than two beaches, so distance alone cannot tell themes. The photos
// round them can: those of two beaches are largely the same.
import { nearestOf } from '../vectors/probe.ts';
import { kernelOf } from './classifier.ts';
import { nearestRow, themesOf } from './themes.ts';

const CIRCLE = 80;
/** Positives whose circles differ by this share of their photos are of different things. */
const STRANGERS = 0.75;
/** Beside a theme with this share of the positives, the rest are odd examples of the same thing. */
const DOMINANT = 0.75;
/** A theme of half the positives is sure of half this share of the first page. */
const ASSURED = 0.7;
const FIRST_PAGE = 20;
/** A photo with less than this share of a leading score is too poor a match to bring up. */
const GOOD_ENOUGH = 0.6;
/** With more positives, one alone is sure of no place. */
const MOST_POSITIVES = ASSURED * FIRST_PAGE;

/** The nodes from `first` on, by falling value. Values lie under 4. */
function highest(values: Float64Array, first: number, count: number): number[] {
  const shortfalls = values.subarray(first).map((value) => Math.max(0, 4 - value));
  const nodes = Array.from(shortfalls, (_, index) => first + index);
  return nearestOf(nodes, shortfalls, count).map(({ id }) => id);
}

/**
 * Raises the best photos of each theme that would miss its share of the first page. Other scores stay as they are.
 * `fromPositives` has a row for each positive and a column for each score. Scores before `first` are the examples'.
 */
export function assureShares(
  scores: Float64Array,
  fromPositives: readonly Float32Array[],
  first: number,
  diffuse: (scores: Float64Array) => Float64Array,
): void {
  const positives = fromPositives.length;
  if (positives < 2 || positives > MOST_POSITIVES) return;
  const pulls = fromPositives.map((distances) => diffuse(new Float64Array(kernelOf(distances))));
  const size = Math.min(CIRCLE, Math.ceil((scores.length - first) / 4));
  if (size === 0) return;
  const circles = pulls.map((pull) => new Set(highest(pull, first, size)));
  const themes = themesOf(
    circles.map((own) => Float32Array.from(circles, (other) => 1 - own.intersection(other).size / size)),
    STRANGERS,
  );
  if (themes.some(({ length }) => length >= DOMINANT * positives)) return;

  const remoteness = themes.map((theme) =>
    Float32Array.from(
      scores,
      (_, node) => -theme.reduce((sum, positive) => sum + pulls[positive][node], 0) / theme.length,
    ),
  );
  const order = highest(scores, first, scores.length);
  const page = order.slice(0, FIRST_PAGE).map((node) => scores[node]);
  const poorest = GOOD_ENOUGH * page[page.length >> 1];
  for (const [theme, members] of Map.groupBy(order, (node) => nearestRow(remoteness, node))) {
    const spacing = positives / themes[theme].length / ASSURED;
    members.forEach((node, rank) => {
      const place = Math.floor((rank + 0.5) * spacing);
      if (place + 1 >= page.length || scores[node] < poorest) return;
      scores[node] = Math.max(scores[node], (page[place] + page[place + 1]) / 2);
    });
  }
}
