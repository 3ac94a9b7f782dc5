import type { Rect } from '../../../../../shared/contract/query.ts';
import { WHOLE } from '../../../../../shared/regions.ts';
import { GRID, PATCHES } from '../../../../compute/embedding/segments.ts';

/** The share of its signs in which an unrelated token differs. */
const UNRELATED = 0.5;
/** A segment belongs to the match while it is within this share of the way from the best one to an unrelated one. */
const REACH = 0.2;

/** The rectangle round the best connected area of matching patches. `distances` has one for each segment. */
export function outline(map: Uint8Array, distances: readonly number[]): Rect {
  const best = Math.min(...distances);
  const limit = best + REACH * Math.max(UNRELATED - best, 0.01);
  const margins = new Float32Array(PATCHES);
  for (let patch = 0; patch < PATCHES; patch++) margins[patch] = limit - distances[map[patch]];

  let found = { score: -1, rect: WHOLE };
  for (let seed = 0; seed < PATCHES; seed++) {
    if (margins[seed] <= 0) continue;
    let [left, top, right, bottom, score] = [GRID, GRID, 0, 0, 0];
    const waiting = [seed];
    for (let patch = waiting.pop(); patch !== undefined; patch = waiting.pop()) {
      if (margins[patch] <= 0) continue;
      score += margins[patch] ** 2;
      margins[patch] = 0;
      const [x, y] = [patch % GRID, Math.floor(patch / GRID)];
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = Math.max(bottom, y + 1);
      if (x > 0) waiting.push(patch - 1);
      if (x < GRID - 1) waiting.push(patch + 1);
      if (y > 0) waiting.push(patch - GRID);
      if (y < GRID - 1) waiting.push(patch + GRID);
    }
    if (score > found.score)
      found = { score, rect: [left / GRID, top / GRID, (right - left) / GRID, (bottom - top) / GRID] };
  }
  return found.rect;
}
