// Positives may be of several unlike things, such as a beach and a cat. Each is a theme.
import { sumOf } from './groups.ts';

/** Positives this far apart are of different things. Typical photos lie at 1. */
const UNLIKE = 0.8;
const LEADERS = 10;
/** A theme that has few photos in the library must not bring poor matches up with it. */
const GREATEST_LIFT = 2;

/** The index of the row that is lowest in a column. */
export function nearestRow(rows: readonly Float32Array[], column: number): number {
  let nearest = 0;
  for (let row = 1; row < rows.length; row++) if (rows[row][column] < rows[nearest][column]) nearest = row;
  return nearest;
}

/** Joins the two most alike themes again and again, until their positives lie too far apart on average. */
export function themesOf(between: readonly Float32Array[], unlike: number): number[][] {
  const themes = between.map((_, positive) => [positive]);
  for (;;) {
    let closest = { gap: unlike, first: 0, second: 0 };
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
 * Lifts the scores of each theme's photos until its leaders draw level with the best theme's, or a tight theme would
 * fill the first page. Where most positives are of the best theme, the rest are strays and are lifted little.
 * `fromPositives` has a row for each positive and a column for each score. Scores before `first` are the examples'.
 */
export function levelThemes(scores: Float64Array, fromPositives: readonly Float32Array[], first: number): void {
  const themes = themesOf(fromPositives, UNLIKE);
  const nodes = Array.from({ length: scores.length - first }, (_, index) => first + index);
  const byPositive = Map.groupBy(nodes, (node) => nearestRow(fromPositives, node));
  const found = themes.map((theme) => {
    const members = theme.flatMap((positive) => byPositive.get(positive) ?? []);
    const leaders = members
      .map((node) => Math.max(0, scores[node]))
      .sort((a, b) => b - a)
      .slice(0, LEADERS);
    return { members, level: sumOf(leaders) / (leaders.length || 1), size: theme.length };
  });
  const best = found.reduce((leading, theme) => (theme.level > leading.level ? theme : leading));
  const firmness = Math.min(1, (fromPositives.length - best.size) / best.size) ** 2;
  for (const { members, level } of found) {
    const lift = level > 0 ? Math.min(GREATEST_LIFT, best.level / level) ** firmness : 1;
    for (const node of members) if (scores[node] > 0) scores[node] *= lift;
  }
}
