// Positives may be of several unlike things, such as a beach and a cat. Each is a theme.
import { sumOf } from './groups.ts';
import { T } from './tune.ts';

/** The index of the row that is lowest in a column. */
export function nearestRow(rows: readonly Float32Array[], column: number): number {
  let nearest = 0;
  for (let row = 1; row < rows.length; row++) if (rows[row][column] < rows[nearest][column]) nearest = row;
  return nearest;
}

/** Names each positive's theme by one of its members. Two share a theme when a chain of like positives joins them. */
function themesOf(between: readonly Float32Array[]): number[] {
  let themes = between.map((_, positive) => positive);
  between.forEach((distances, positive) => {
    for (let other = 0; other < positive; other++) {
      const [own, joined] = [themes[positive], themes[other]];
      if (own !== joined && distances[other] < T.apart)
        themes = themes.map((theme) => (theme === own ? joined : theme));
    }
  });
  return themes;
}

/**
 * Lifts the scores of each theme's photos until its leaders draw level with the best theme's, or a tight theme would
 * fill the first page. A theme with fewer positives is lifted less. `fromPositives` has a row for each positive and a
 * column for each score, the positives first; scores before `first` are examples' and stay.
 */
export function levelThemes(scores: Float64Array, fromPositives: readonly Float32Array[], first: number): void {
  const themes = themesOf(fromPositives);
  const nodes = Array.from({ length: scores.length - first }, (_, index) => first + index);
  const found = [...Map.groupBy(nodes, (node) => themes[nearestRow(fromPositives, node)])].map(([theme, members]) => {
    const leaders = members
      .map((node) => Math.max(0, scores[node]))
      .sort((a, b) => b - a)
      .slice(0, T.leaders);
    return { members, level: sumOf(leaders) / leaders.length, size: themes.filter((other) => other === theme).length };
  });
  const highest = Math.max(...found.map(({ level }) => level));
  const largest = Math.max(...found.map(({ size }) => size));
  for (const { members, level, size } of found) {
    const lift = level > 0 ? Math.min(T.lift, highest / level) ** ((size / largest) ** T.fair) : 1;
    for (const node of members) if (scores[node] > 0) scores[node] *= lift;
  }
}
