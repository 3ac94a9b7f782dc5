// Finds a key's nearest neighbours among keys that are sorted into buckets by the signs of a few of their terms.
// A stored key is 64 terms, each raised by 64 so that it fits in seven bits without a sign. It is mirrored and flipped
// so that the two terms which tell that are not negative. A search then skips the orientations in which its own two
// are far below zero.
import { KEY_LENGTH, scaledEnergy, scaledTerms, turn } from '../../../compute/simd/keyTerms.as';

const BYTE_OFFSET: i8 = 64;
const MAX_PROBES = 4096;
/** Added to the cost of each reversed sign, so that terms near zero do not multiply the probes for nothing. */
const REVERSAL_COST = 12;
/** A probe is a bucket, with the cost of reaching it in the bits from here on. */
const COST_SHIFT = 18;
const MAX_ROWS = 2048;
/** The last of these sets the bar for the others. */
const NEIGHBOURS = 20;

const query = memory.data(KEY_LENGTH + 16, 16);
const turned = memory.data(KEY_LENGTH, 16);
const fourSums = memory.data(16, 16);
const probes = memory.data(4 * (2 * MAX_PROBES + 4), 16);
/** The addresses of keys that are waiting to be compared. Vector stores run a little past the last. */
const waiting = memory.data(4 * (MAX_ROWS + 32), 16);
/** The largest products so far, largest first, in 24 lanes of 16 bits. */
const largest = memory.data(48, 16);
/** For each set of four lanes, the swizzle that moves them to the front. */
const packings = memory.data(16 * 16, 16);

/** V8 keeps what is read from memory in a register, but builds a constant anew at every use. */
const ONE = memory.data<i16>([1]);
const STEPS = memory.data<i32>([0, KEY_LENGTH, 2 * KEY_LENGTH, 3 * KEY_LENGTH, 4 * KEY_LENGTH]);

let keys: usize = 0;
let starts: usize = 0;
let tables: usize = 0;
let terms: usize = 0;
let bits = 0;
let maxBucketRows = 0;
/** Where the next neighbour goes. */
let found: usize = 0;

/** `bucketStarts` gives each bucket's first row. Of a fuller bucket than `mostRows`, only the rows nearest in order are compared. */
export function setUp(
  storedKeys: usize,
  bucketStarts: usize,
  orientationTables: usize,
  stableTerms: usize,
  signs: i32,
  mostRows: i32,
): void {
  keys = storedKeys;
  starts = bucketStarts;
  tables = orientationTables;
  terms = stableTerms;
  bits = signs;
  maxBucketRows = mostRows;
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let left = lanes, at = packings + (lanes << 4); left !== 0; left &= left - 1, at += 4)
      store<i32>(at, 0x03020100 + 0x04040404 * ctz(left));
  }
}

/** The turned key's term of this rank in `terms`. The first two are those that settle how a key is stored. */
function termOf(rank: i32): i32 {
  return load<i8>(turned + load<u8>(terms + rank));
}

function costOfReversing(term: i32): i32 {
  return term * term + REVERSAL_COST;
}

function homeBucket(): i32 {
  let bucket = 0;
  for (let bit = 0; bit < bits; bit++) bucket |= i32(termOf(bit + 2) > 0) << bit;
  return bucket;
}

/** Takes up a summary's key, weighted and brought to the length `norm`. Returns four times its bucket, plus its orientation there. */
export function takeKey(key: usize, weights: usize, norm: f32): i32 {
  const scale = f32x4.splat(norm / sqrt(scaledEnergy(key, weights) + 1e-3));
  const limit = i8x16.splat(BYTE_OFFSET - 1);
  for (let at = 0; at < KEY_LENGTH; at += 4) {
    // Adding 1.5 × 2^23 leaves the rounded value in a float's lowest byte.
    const rounded = f32x4.add(f32x4.mul(scaledTerms(key, weights, at), scale), f32x4.splat(12582912));
    const bytes = i8x16.swizzle(rounded, i32x4(0x0c080400, 0, 0, 0));
    v128.store32_lane(query + at, i8x16.max_s(i8x16.neg(limit), i8x16.min_s(limit, bytes)), 0);
  }
  const isMirrored = i32(load<i8>(query + load<u8>(terms)) < 0);
  const orientation = isMirrored | (i32(load<i8>(query + load<u8>(terms, 1)) < 0) << 1);
  turn(query, tables, orientation, turned);
  return (homeBucket() << 2) | orientation;
}

function copyRaised(source: usize, by: i8, target: usize): void {
  for (let term = 0; term < KEY_LENGTH; term += 16)
    v128.store(target + term, i8x16.add(v128.load(source + term), i8x16.splat(by)));
}

/** Stores the key that has just been taken up. */
export function storeKey(row: i32): void {
  copyRaised(turned, BYTE_OFFSET, keys + row * KEY_LENGTH);
}

/** Takes up a stored key, in the orientation that it had before. Returns its bucket. */
export function takeRow(row: i32, orientation: i32): i32 {
  copyRaised(keys + row * KEY_LENGTH, -BYTE_OFFSET, turned);
  turn(turned, tables, orientation, query);
  return homeBucket();
}

/** Lists the buckets in which a key within `reach`, a squared distance, can lie. Returns the end of the list. */
function listProbes(reach: i32, most: i32): usize {
  const home = homeBucket();
  const tooFar = i32x4.splat((reach + 1) << COST_SHIFT);
  let end = probes + 4;
  store<i32>(probes, home);
  for (let bit = 0; bit < bits; bit++) {
    const cost = costOfReversing(termOf(bit + 2));
    if (cost > reach) continue;
    const step = i32x4.splat((cost << COST_SHIFT) + (home & (1 << bit) ? -(1 << bit) : 1 << bit));
    for (let at = probes, known = end; at < known; at += 16) {
      const further = i32x4.add(v128.load(at), step);
      const lanes = i32x4.bitmask(i32x4.lt_s(further, tooFar)) & ((1 << min(4, i32(known - at) >> 2)) - 1);
      v128.store(end, i8x16.relaxed_swizzle(further, v128.load(packings + (lanes << 4))));
      end += popcnt(lanes) << 2;
    }
    if (i32(end - probes) > most << 2) return listProbes((reach * 3) >> 2, most);
  }
  return end;
}

function bar(): i32 {
  return load<i16>(largest + 2 * (NEIGHBOURS - 1));
}

/** Each lane takes the product, or else the lane before it, if that is more than it has. */
function insert(lanes: v128, before: v128, product: v128): v128 {
  return i16x8.max_s(lanes, i16x8.min_s(i16x8.shuffle(before, lanes, 7, 8, 9, 10, 11, 12, 13, 14), product));
}

/** Without branches, since a search makes some eighty offers and nothing predicts their ranks. */
function offer(product: i32, label: i32): void {
  const offered = i16x8.splat(i16(product));
  const front = v128.load(largest);
  const middle = v128.load(largest, 16);
  v128.store(largest, insert(front, offered, offered));
  v128.store(largest, insert(middle, front, offered), 16);
  v128.store(largest, insert(v128.load(largest, 32), middle, offered), 32);
  store<i32>(found, product);
  store<i32>(found, label, 4);
  found += 8;
}

function products(query: v128, key: v128): v128 {
  return i16x8.relaxed_dot_i8x16_i7x16_s(query, key);
}

/** The product of the query's quarters with a stored key, in eight parts. */
function partsOf(key: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  const front = i16x8.add(products(a, v128.load(key)), products(b, v128.load(key, 16)));
  return i16x8.add(front, i16x8.add(products(c, v128.load(key, 32)), products(d, v128.load(key, 48))));
}

/** Halves the number of parts of each, and interleaves them in pairs. */
function folded(first: v128, second: v128): v128 {
  return i16x8.add(i32x4.shuffle(first, second, 0, 4, 1, 5), i32x4.shuffle(first, second, 2, 6, 3, 7));
}

/** The products with the four keys whose addresses are listed at `at`. `excess` is what raising adds to their halves. */
function fourProducts(at: usize, a: v128, b: v128, c: v128, d: v128, excess: v128, ones: v128): v128 {
  const halves = folded(
    folded(inline.always(partsOf(load<usize>(at), a, b, c, d)), inline.always(partsOf(load<usize>(at, 8), a, b, c, d))),
    folded(
      inline.always(partsOf(load<usize>(at, 4), a, b, c, d)),
      inline.always(partsOf(load<usize>(at, 12), a, b, c, d)),
    ),
  );
  // Lanes may wrap on the way; their true sums fit, since keys have one length.
  return i32x4.dot_i16x8_s(i16x8.sub(halves, excess), ones);
}

function excessOfTurned(): v128 {
  let excess = i16x8.splat(0);
  for (let term = 0; term < KEY_LENGTH; term += 16)
    excess = i16x8.add(excess, products(v128.load(turned + term), i8x16.splat(BYTE_OFFSET)));
  excess = folded(excess, excess);
  return folded(excess, excess);
}

/** Compares the turned key with the waiting ones, four at a time. */
function compareWaiting(end: usize, own: usize, orientation: i32): void {
  const a = v128.load(turned);
  const b = v128.load(turned, 16);
  const c = v128.load(turned, 32);
  const d = v128.load(turned, 48);
  const excess = excessOfTurned();
  const ones = v128.load16_splat(ONE);
  let least = i32x4.splat(bar());
  // A key is not its own neighbour, so it can fill up the last four.
  v128.store(end, i32x4.splat(i32(own)));
  for (let at = waiting; at < end; at += 16) {
    const sums = inline.always(fourProducts(at, a, b, c, d, excess, ones));
    let better = i32x4.bitmask(i32x4.gt_s(least, sums)) ^ 15;
    if (better === 0) continue;
    v128.store(fourSums, sums);
    for (; better !== 0; better &= better - 1) {
      const other = load<usize>(at + (ctz(better) << 2));
      const label = ((i32(other - keys) / KEY_LENGTH) << 3) | orientation;
      if (other !== own) inline.always(offer(load<i32>(fourSums + (ctz(better) << 2)), label));
    }
    least = i32x4.splat(bar());
  }
}

/** The addresses of the first four keys. */
function firstKeys(): v128 {
  return i32x4.add(i32x4.splat(i32(keys)), v128.load(STEPS));
}

function compareBuckets(probesEnd: usize, row: i32, orientation: i32): void {
  const own = keys + row * KEY_LENGTH;
  const base = firstKeys();
  const next = v128.load32_splat(STEPS, 16);
  const bucketStarts = starts;
  const most = maxBucketRows;
  // Most buckets hold only a few keys, so a loop over each would spend its time on mispredicted branches.
  // Sixteen are listed whatever the bucket holds, and the next bucket's overwrite those that are too many.
  let at = waiting;
  for (let probe = probes; probe < probesEnd; probe += 4) {
    const bucket = bucketStarts + ((load<i32>(probe) & ((1 << COST_SHIFT) - 1)) << 2);
    let first = load<i32>(bucket);
    let end = load<i32>(bucket, 4);
    if (end - first > most) {
      first = max(first, min(row - (most >> 1), end - most));
      end = first + most;
    }
    do {
      let addresses = i32x4.add(base, i32x4.splat(first * KEY_LENGTH));
      v128.store(at, addresses);
      addresses = i32x4.add(addresses, next);
      v128.store(at, addresses, 16);
      addresses = i32x4.add(addresses, next);
      v128.store(at, addresses, 32);
      v128.store(at, i32x4.add(addresses, next), 48);
      at += min(16, end - first) << 2;
      first += 16;
      if (at >= waiting + 4 * MAX_ROWS) {
        compareWaiting(at, own, orientation);
        at = waiting;
      }
    } while (first < end);
  }
  compareWaiting(at, own, orientation);
}

/**
 * Finds the neighbours of the key that has been taken up from `row`, in each of its first `orientations`: the twenty
 * nearest whose products reach `least`, and any that tie with the last. Writes the product of the last to `bars`, and to
 * `results` a product and a label for each, which is eight times a row plus an orientation. Returns their count.
 */
export function search(row: i32, orientations: i32, reach: i32, least: i32, bars: usize, results: usize): i32 {
  for (let at = 0; at < 48; at += 16) v128.store(largest + at, i16x8.splat(i16(least)));
  found = results;
  // A key with many terms near zero would otherwise visit most buckets.
  const maxProbes = min(MAX_PROBES, (reach * reach) / 180);
  for (let orientation = 0; orientation < orientations; orientation++) {
    turn(query, tables, orientation, turned);
    let reachLeft = reach;
    for (let rank = 0; rank < 2; rank++) if (termOf(rank) < 0) reachLeft -= costOfReversing(termOf(rank));
    if (reachLeft >= 0) compareBuckets(listProbes(reachLeft, maxProbes), row, orientation);
  }
  let count = 0;
  for (let at = results; at < found; at += 8) {
    store<i64>(results + (count << 3), load<i64>(at));
    count += i32(load<i32>(at) >= bar());
  }
  store<i32>(bars + (row << 2), bar());
  return count;
}

/** Sets to zero the bar of each row that the key which has been taken up reaches, in any orientation. */
export function lowerBarsNear(bars: usize, rows: i32): void {
  for (let orientation = 0; orientation < 8; orientation++) {
    turn(query, tables, orientation, turned);
    const a = v128.load(turned);
    const b = v128.load(turned, 16);
    const c = v128.load(turned, 32);
    const d = v128.load(turned, 48);
    const excess = excessOfTurned();
    const ones = v128.load16_splat(ONE);
    for (let row = 0; row < rows; row += 4) {
      v128.store(waiting, i32x4.add(firstKeys(), i32x4.splat(row * KEY_LENGTH)));
      const sums = inline.always(fourProducts(waiting, a, b, c, d, excess, ones));
      const four = v128.load(bars + (row << 2));
      v128.store(bars + (row << 2), v128.and(four, i32x4.gt_s(four, sums)));
    }
  }
}
