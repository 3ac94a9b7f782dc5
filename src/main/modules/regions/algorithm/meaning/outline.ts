// Where in a picture a match lies, from how well each of its patches matches.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { WHOLE } from '../../../../../shared/regions.ts';
import { GRID, PATCHES } from '../../../../compute/embedding/segments.ts';
import { dot, toUnitLength } from '../../../../compute/embedding/vector.ts';
import { meanOf } from '../../../../compute/groups.ts';

/** A patch belongs to the match while its score is within this share of the best one's. */
const REACH = { segments: 0.27, tokens: 0.5 };
/** Keeps the reach above zero where nothing matches. */
const MIN_SCORE = 0.02;
/** Of a patch's smoothed score, along each axis: a Gaussian of 0.6 patches. */
const NEIGHBOUR_SHARE = 1 / 6;
/** How far what lies on the rim of a close-up counts against a patch. */
const RIM_REPULSION = 0.4;
/** A close-up is this much larger than the first outline, and at least this share of each side of the photo. */
const CLOSE_UP = { growth: 1.6, minSide: 0.3 };

function smoothed(scores: Float32Array): Float32Array {
  const along = (values: Float32Array, step: number) => {
    const result = new Float32Array(PATCHES);
    for (let patch = 0; patch < PATCHES; patch++) {
      const place = ((patch / step) | 0) % GRID;
      const neighbours = values[place > 0 ? patch - step : patch] + values[place < GRID - 1 ? patch + step : patch];
      result[patch] = (1 - 2 * NEIGHBOUR_SHARE) * values[patch] + NEIGHBOUR_SHARE * neighbours;
    }
    return result;
  };
  return along(along(scores, 1), GRID);
}

/** How far each patch's score lies above the limit for belonging to the match. */
function marginsOf(scores: Float32Array, reach: number): Float32Array {
  const margins = smoothed(scores);
  let best = -Infinity;
  for (let patch = 0; patch < PATCHES; patch++) best = Math.max(best, margins[patch]);
  const limit = best - reach * Math.max(best, MIN_SCORE);
  for (let patch = 0; patch < PATCHES; patch++) margins[patch] -= limit;
  return margins;
}

/** The rectangle round the best connected area of positive margins, which it uses up. */
function bestArea(margins: Float32Array): Rect {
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

/** The first outline, from a photo's stored segments. A score is 1 for a perfect match, and 0 for an unrelated one. */
export function outlineBySegments(map: Uint8Array, segmentScores: Float32Array): Rect {
  const scores = new Float32Array(PATCHES);
  for (let patch = 0; patch < PATCHES; patch++) scores[patch] = segmentScores[map[patch]];
  return bestArea(marginsOf(scores, REACH.segments));
}

/** The part of a photo that the model looks at again, by default to improve on an outline. */
export function closeUpOf([x, y, width, height]: Rect, { growth, minSide } = CLOSE_UP): Rect {
  const widen = (start: number, length: number) => {
    const wider = Math.min(1, Math.max(minSide, length * growth));
    return [Math.max(0, Math.min(1 - wider, start + (length - wider) / 2)), wider];
  };
  const [[left, across], [top, down]] = [widen(x, width), widen(y, height)];
  return [left, top, across, down];
}

const isOnRim = (patch: number) => [patch % GRID, Math.floor(patch / GRID)].some((at) => at === 0 || at === GRID - 1);

/** The outline within a close-up, from the token of each of its patches. All tokens are of length 1. */
export function outlineByTokens(tokens: readonly Float32Array[], target: Float32Array): Rect {
  const likenessTo = (other: Float32Array) => Float32Array.from(tokens, (token) => dot(token, other));
  const scores = likenessTo(target);
  const margins = marginsOf(scores, REACH.tokens);
  const rim = tokens.filter((_, patch) => isOnRim(patch) && margins[patch] <= 0);
  if (rim.length === 0) return bestArea(margins);
  const toRim = likenessTo(toUnitLength(meanOf(rim)));
  const apart = scores.map((score, patch) => score - RIM_REPULSION * toRim[patch]);
  return bestArea(marginsOf(apart, REACH.tokens));
}
