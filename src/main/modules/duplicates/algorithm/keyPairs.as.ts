// Compares two keys. The first is turned to an orientation by `tables`.
import { KEY_LENGTH, picked, scaledEnergy, scaledTerms, turn } from '../../../compute/simd/keyTerms.as';
import { leastSquares, unexplainedEnergy } from '../../../compute/simd/leastSquares.as';

const TANGENTS = 4;
const RUN_BYTES = 4 * KEY_LENGTH;

const turned = memory.data(KEY_LENGTH, 16);
const mixed = memory.data(2 * KEY_LENGTH + 16, 16);
/** The tangents, then the change from one key to the other, then a mask of ones. */
const runs = memory.data((TANGENTS + 2) * RUN_BYTES, 16);
const addresses = memory.data(4 * (TANGENTS + 1));
const shares = memory.data(4 * TANGENTS);

export function product(first: usize, second: usize, tables: usize, orientation: i32): i32 {
  turn(first, tables, orientation, turned);
  let sum = i32x4.splat(0);
  for (let term = 0; term < KEY_LENGTH; term += 8)
    sum = i32x4.add(sum, i32x4.dot_i16x8_s(v128.load8x8_s(turned + term), v128.load8x8_s(second + term)));
  sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 2, 3, 0, 1));
  return i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1);
}

/** A tangent's term is a sum of two terms of the keys' sum. `sources` and `factors` give all the first, then all the second. */
function drawTangent(second: usize, sources: usize, factors: usize, target: usize): void {
  for (let term = 0; term < KEY_LENGTH; term += 16) {
    const sum = i8x16.add(v128.load(turned + term), v128.load(second + term));
    v128.store(mixed + term, picked(sum, sources + term));
    v128.store(mixed + term, picked(sum, sources + term + KEY_LENGTH), KEY_LENGTH);
  }
  for (let at = 0; at < KEY_LENGTH; at += 4) {
    const terms = f32x4.add(scaledTerms(mixed, factors, at), scaledTerms(mixed, factors, at + KEY_LENGTH));
    v128.store(target + (at << 2), terms);
  }
}

/** What the tangents leave of the squared distance between the weighted keys, as a share of their energy. */
export function tangentDistance(
  first: usize,
  second: usize,
  tables: usize,
  orientation: i32,
  weights: usize,
  sources: usize,
  factors: usize,
): f32 {
  turn(first, tables, orientation, turned);
  for (let run = 0; run <= TANGENTS; run++) store<usize>(addresses + (run << 2), runs + run * RUN_BYTES);
  for (let run = 0; run < TANGENTS; run++)
    drawTangent(second, sources + 2 * run * KEY_LENGTH, factors + 2 * run * RUN_BYTES, runs + run * RUN_BYTES);
  const change = runs + TANGENTS * RUN_BYTES;
  for (let at = 0; at < KEY_LENGTH; at += 4) {
    v128.store(change + (at << 2), f32x4.sub(scaledTerms(second, weights, at), scaledTerms(turned, weights, at)));
    v128.store(change + (at << 2), f32x4.splat(1), RUN_BYTES);
  }
  leastSquares(addresses, TANGENTS, change + RUN_BYTES, KEY_LENGTH, shares);
  return unexplainedEnergy(TANGENTS) / (scaledEnergy(turned, weights) + scaledEnergy(second, weights));
}
