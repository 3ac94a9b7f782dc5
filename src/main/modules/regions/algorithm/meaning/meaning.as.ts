// Compares a query's prototypes with the 16 segments of each photo at once, one segment to a lane.
// The byte formats are those of compute/embedding/segments.ts and store.ts.
import { lookUpNibbles, nibbleMask } from '../../../../compute/simd/bytes.as';

const SIGN_BYTES: usize = 768;
/** A prototype: a table of 16 bytes for each four signs, then a weight of 16 bits for each patch, then two floats. */
const PATCH_WEIGHTS: usize = 1536;
const ANYWHERE_SCALE: usize = 2048;
const IN_PLACE_SCALE: usize = 2052;
const PROTOTYPE_BYTES: usize = 2064;
/** In place, mismatches are held as bytes, in steps of 8. */
const COARSENESS: u32 = 3;

/** The weight of the signs in which segments 0 to 7, and 8 to 15, differ from the prototype last compared. */
let low = i16x8.splat(0);
let high = i16x8.splat(0);

function compare(row: usize, prototype: usize): void {
  let first = i16x8.splat(0);
  let second = i16x8.splat(0);
  const nibble = nibbleMask();
  for (let at: usize = 0; at < SIGN_BYTES; at += 64) {
    const signs = row + at;
    const tables = prototype + 2 * at;
    // 32 signs that weigh 7 at most fit a byte.
    const sum = i8x16.add(
      i8x16.add(
        inline.always(lookUpNibbles(signs, tables, nibble)),
        inline.always(lookUpNibbles(signs + 16, tables + 32, nibble)),
      ),
      i8x16.add(
        inline.always(lookUpNibbles(signs + 32, tables + 64, nibble)),
        inline.always(lookUpNibbles(signs + 48, tables + 96, nibble)),
      ),
    );
    first = i16x8.add(first, i16x8.extend_low_i8x16_u(sum));
    second = i16x8.add(second, i16x8.extend_high_i8x16_u(sum));
  }
  low = first;
  high = second;
}

function leastMismatch(): f32 {
  let least = i16x8.min_u(low, high);
  least = i16x8.min_u(least, i16x8.shuffle(least, least, 4, 5, 6, 7, 4, 5, 6, 7));
  least = i16x8.min_u(least, i16x8.shuffle(least, least, 2, 3, 2, 3, 6, 7, 6, 7));
  return <f32>min(i16x8.extract_lane_u(least, 0), i16x8.extract_lane_u(least, 1));
}

function weigh(mismatches: v128, weights: usize): v128 {
  return i32x4.add(
    i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_u(mismatches), v128.load(weights)),
    i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_u(mismatches), v128.load(weights, 16)),
  );
}

/** The weighted sum, over the patches, of the mismatch of the segment that lies there. */
function mismatchInPlace(row: usize, prototype: usize): f32 {
  const bySegment = i8x16.narrow_i16x8_u(i16x8.shr_u(low, COARSENESS), i16x8.shr_u(high, COARSENESS));
  const nibble = nibbleMask();
  let sum = i32x4.splat(0);
  for (let at: usize = 0; at < 128; at += 16) {
    const labels = v128.load(row + at, SIGN_BYTES);
    const upper = i8x16.relaxed_swizzle(bySegment, v128.and(labels, nibble));
    const lower = i8x16.relaxed_swizzle(bySegment, v128.and(i16x8.shr_u(labels, 4), nibble));
    const weights = prototype + PATCH_WEIGHTS + 2 * at;
    sum = i32x4.add(sum, i32x4.add(inline.always(weigh(upper, weights)), inline.always(weigh(lower, weights + 256))));
  }
  const total =
    i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1) + i32x4.extract_lane(sum, 2) + i32x4.extract_lane(sum, 3);
  return <f32>(total << COARSENESS);
}

/** Writes a float for each of the rows whose addresses are listed. */
export function measure(
  rows: usize,
  count: i32,
  prototypes: usize,
  aspectCount: i32,
  anywhere: bool,
  distances: usize,
): void {
  const end = prototypes + <usize>aspectCount * PROTOTYPE_BYTES;
  for (let index = 0; index < count; index++) {
    const row = <usize>load<u32>(rows + (index << 2));
    let distance: f32 = 0;
    for (let prototype = prototypes; prototype < end; prototype += PROTOTYPE_BYTES) {
      inline.always(compare(row, prototype));
      distance += anywhere
        ? inline.always(leastMismatch()) * load<f32>(prototype, ANYWHERE_SCALE)
        : inline.always(mismatchInPlace(row, prototype)) * load<f32>(prototype, IN_PLACE_SCALE);
    }
    store<f32>(distances + (index << 2), distance);
  }
}

/** Writes 16 bits for each segment of one row. */
export function mismatches(row: usize, prototype: usize, output: usize): void {
  compare(row, prototype);
  v128.store(output, low);
  v128.store(output, high, 16);
}
