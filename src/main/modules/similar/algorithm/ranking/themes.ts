// Positives may be of several unlike things, such as a beach and a cat. A theme is a cluster of positives.
import { sumOf } from '../../../../compute/groups.ts';

/** Positives this far apart on average are of different themes. Typical photos lie at 1. */
const MAX_LINKAGE = 0.8;
/** A theme's level is the mean of this many of its best scores. */
const TOP_COUNT = 10;
/** A theme that has few photos in the library must not bring poor matches up with it. */
const MAX_GAIN = 2;

/** The index of the row that is lowest in a column. */
export function nearestRow(rows: readonly Float32Array[], column: number): number {
  let nearest = 0;
  for (let row = 1; row < rows.length; row++) if (rows[row][column] < rows[nearest][column]) nearest = row;
  return nearest;
}

/** Average-linkage clustering, which stops when the closest two clusters lie `maxDistance` apart. */
export function averageLinkage(between: readonly Float32Array[], maxDistance: number): number[][] {
  const themes = between.map((_, positive) => [positive]);
  for (;;) {
    let closest = { gap: maxDistance, first: 0, second: 0 };
    themes.forEach((theme, second) => {
      for (let first = 0; first < second; first++) {
        let sum = 0;
        for (const a of themes[first]) for (const b of theme) sum += between[a][b];
        const gap = sum / themes[first].length / theme.length;
        if (gap < closest.gap) closest = { gap, first, second };
      }
    });
    if (closest.second === 0) return themes;
    themes[closest.first].push(...themes.splice(closest.second, 1)[0]);
  }
}

/**
 * Scales each theme's scores until the mean of its best equals the best theme's, or a tight theme would fill the first
 * page. Where most positives are of the best theme, the rest are outliers and gain little. `fromPositives` has a row
 * for each positive and a column for each score. Scores before `first` are the examples'.
 */
export function levelThemes(scores: Float64Array, fromPositives: readonly Float32Array[], first: number): void {
  const themes = averageLinkage(fromPositives, MAX_LINKAGE);
  const nodes = Array.from({ length: scores.length - first }, (_, index) => first + index);
  const byPositive = Map.groupBy(nodes, (node) => nearestRow(fromPositives, node));
  const found = themes.map((theme) => {
    const members = theme.flatMap((positive) => byPositive.get(positive) ?? []);
    const top = members
      .map((node) => Math.max(0, scores[node]))
      .sort((a, b) => b - a)
      .slice(0, TOP_COUNT);
    return { members, level: sumOf(top) / (top.length || 1), size: theme.length };
  });
  const best = found.reduce((leading, theme) => (theme.level > leading.level ? theme : leading));
  const exponent = Math.min(1, (fromPositives.length - best.size) / best.size) ** 2;
  for (const { members, level } of found) {
    const gain = level > 0 ? Math.min(MAX_GAIN, best.level / level) ** exponent : 1;
    for (const node of members) if (scores[node] > 0) scores[node] *= gain;
  }
}
