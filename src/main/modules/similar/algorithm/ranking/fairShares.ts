// A beach and a mountain may lie no further apart than two beaches, so distance alone cannot tell themes. Shared
// nearest neighbours can: those of two beaches are largely the same.
import { nearestOf } from '../../../../compute/nearest.ts';
import { kernelOf } from './classifier.ts';
import { averageLinkage, nearestRow } from './themes.ts';

const NEIGHBOURHOOD_SIZE = 80;
/** Positives whose neighbourhoods differ by this share of their photos are of different themes. */
const MAX_LINKAGE = 0.75;
/** If one theme has this share of the positives, the rest are taken as its outliers. */
const DOMINANT_SHARE = 0.75;
/** The share of the first page that is reserved, and divided among the themes by their numbers of positives. */
const RESERVED_SHARE = 0.7;
const PAGE_SIZE = 20;
/** A photo with less than this share of the first page's median score is not promoted. */
const MIN_SCORE_SHARE = 0.6;
/** With more positives, the quota of one is under one result. `levelThemes` alone balances those. */
const MAX_POSITIVES = RESERVED_SHARE * PAGE_SIZE;

/** The nodes from `first` on, by falling value. Values lie under 4. */
function topNodes(values: Float64Array, first: number, count: number): number[] {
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
  if (positives < 2 || positives > MAX_POSITIVES) return;
  const affinities = fromPositives.map((distances) => diffuse(new Float64Array(kernelOf(distances))));
  const size = Math.min(NEIGHBOURHOOD_SIZE, Math.ceil((scores.length - first) / 4));
  if (size === 0) return;
  const neighbourhoods = affinities.map((affinity) => new Set(topNodes(affinity, first, size)));
  const themes = averageLinkage(
    neighbourhoods.map((own) => Float32Array.from(neighbourhoods, (other) => 1 - own.intersection(other).size / size)),
    MAX_LINKAGE,
  );
  if (themes.some(({ length }) => length >= DOMINANT_SHARE * positives)) return;

  const themeDistances = themes.map((theme) =>
    Float32Array.from(
      scores,
      (_, node) => -theme.reduce((sum, positive) => sum + affinities[positive][node], 0) / theme.length,
    ),
  );
  const order = topNodes(scores, first, scores.length);
  const page = order.slice(0, PAGE_SIZE).map((node) => scores[node]);
  const minScore = MIN_SCORE_SHARE * page[page.length >> 1];
  for (const [theme, members] of Map.groupBy(order, (node) => nearestRow(themeDistances, node))) {
    const spacing = positives / themes[theme].length / RESERVED_SHARE;
    members.forEach((node, rank) => {
      const slot = Math.floor((rank + 0.5) * spacing);
      if (slot + 1 >= page.length || scores[node] < minScore) return;
      scores[node] = Math.max(scores[node], (page[slot] + page[slot + 1]) / 2);
    });
  }
}
