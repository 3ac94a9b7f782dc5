// The Δ-distance between multi-level feature vectors of bytes.
import { gapsBetween, sumOfLanes } from '../../../../compute/simd/bytes.as';

/** A term: where its query features start and end, the offset of the photo's node, and w_n / W. */
const TERM: usize = 16;
/** Sixteen query features, then a mask of those that are not padding. */
const BLOCK: usize = 32;

/** δ(i, j, n): the L1 or L2 distance between the descriptors of homologous nodes. */
function nodeDistance(term: usize, row: usize, euclidean: bool): f32 {
  let node = row + load<usize>(term, 8);
  let sums = i32x4.splat(0);
  const end = load<usize>(term, 4);
  for (let block = load<usize>(term); block < end; block += BLOCK, node += 16) {
    const wanted = v128.load(block);
    const values = v128.load(node);
    const gaps = v128.and(gapsBetween(wanted, values), v128.load(block, 16));
    if (euclidean) {
      const low = i16x8.extend_low_i8x16_u(gaps);
      const high = i16x8.extend_high_i8x16_u(gaps);
      sums = i32x4.add(sums, i32x4.add(i32x4.dot_i16x8_s(low, low), i32x4.dot_i16x8_s(high, high)));
    } else sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(gaps)));
  }
  const sum = f32(sumOfLanes(sums));
  return euclidean ? sqrt(sum) : sum;
}

/**
 * Δ(i, j) = Σ w_n δ(i, j, n) / W, for the terms of `sum`: where they start and end, and whether δ is Euclidean.
 * Multi-level filtering: terms come level by level and none is negative, so the partial sum after level l, Δ^(l), is
 * a lower bound of Δ. The sum terminates early once it has passed `limit`.
 */
export function deltaDistance(row: usize, sum: usize, limit: f64): f64 {
  const end = load<usize>(sum, 4);
  let partial: f64 = 0;
  let term = load<usize>(sum);
  if (load<i32>(sum, 8)) {
    for (; term < end && partial <= limit; term += TERM)
      partial += load<f32>(term, 12) * inline.always(nodeDistance(term, row, true));
  } else {
    for (; term < end && partial <= limit; term += TERM)
      partial += load<f32>(term, 12) * inline.always(nodeDistance(term, row, false));
  }
  return partial;
}

/** The whole of one sum for each of `count` rows. */
export function sweep(rows: usize, stride: i32, count: i32, sum: usize, results: usize): void {
  for (let index = 0; index < count; index++) {
    store<f64>(results + index * 8, inline.always(deltaDistance(rows + index * stride, sum, Infinity)));
  }
}

/** Only keeps the compiler from dropping the reads that fill the cache. */
export let touched = 0;

/**
 * Keeps those of the listed slots whose sum is within the limit, and writes their sums. Returns how many are left.
 * Every row is read once first, so that they load from memory side by side.
 */
export function filterSlots(
  slots: usize,
  count: i32,
  rows: usize,
  stride: i32,
  sum: usize,
  limit: f64,
  results: usize,
): i32 {
  const ahead = stride + 63;
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    const row = rows + load<i32>(slots + index * 4) * stride;
    for (let offset = 0; offset < ahead; offset += 64) bytes += load<u8>(row + offset);
  }
  touched = bytes;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const slot = load<i32>(slots + index * 4);
    // For a short row, finishing the sum costs less than the mispredicted branch of early termination.
    const partial = inline.always(deltaDistance(rows + slot * stride, sum, stride > 256 ? limit : Infinity));
    store<i32>(slots + kept * 4, slot);
    store<f64>(results + kept * 8, partial);
    kept += i32(partial <= limit);
  }
  return kept;
}

/** Which sum the last call of `minDistance` chose. */
export let argMin = 0;

/** The least of `count` sums, or something beyond `limit` if all are. */
export function minDistance(row: usize, sums: usize, count: i32, limit: f64): f64 {
  let best = Infinity;
  for (let index = 0; index < count; index++) {
    const next = deltaDistance(row, sums + index * 16, best < limit ? best : limit);
    if (next < best) {
      best = next;
      argMin = index;
    }
  }
  return best;
}
