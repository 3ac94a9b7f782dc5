// Finds a key's nearest neighbours among keys that are sorted into buckets by the signs of a few of their terms.
// A stored key is 64 terms, each raised by 64 so that it fits in seven bits without a sign. It is mirrored and flipped
// so that the two terms which tell that are not negative. A search then skips the orientations in which its own two
// are far below zero.

const LENGTH = 64;
const BYTE_OFFSET: i8 = 64;
const MAX_PROBES = 4096;
/** Added to the cost of each reversed sign, so that terms near zero do not multiply the probes for nothing. */
const REVERSAL_COST = 12;

const turned = memory.data(LENGTH, 16);
const fourSums = memory.data(16, 16);
const probes = memory.data(4 * MAX_PROBES);
const MAX_ROWS = 2048;
/** Rows that are waiting to be compared. Vector stores run a little past the last. */
const rows = memory.data(4 * (MAX_ROWS + 16), 16);
/** A time-lapse fills one bucket with thousands. Of those, only the rows nearest in order are compared. */
const MAX_BUCKET_ROWS = 512;
const costs = memory.data(4 * MAX_PROBES);

/** The turned key's term of this rank in `terms`. The first two are those that settle how a key is stored. */
function termOf(terms: usize, rank: i32): i32 {
  return load<i8>(turned + load<u8>(terms + rank));
}

function costOfReversing(term: i32): i32 {
  return term * term + REVERSAL_COST;
}

function homeBucket(terms: usize, bits: i32): i32 {
  let bucket = 0;
  for (let bit = 0; bit < bits; bit++) bucket |= i32(termOf(terms, bit + 2) > 0) << bit;
  return bucket;
}

/** Lists the sets of signs that a key within `reach`, a squared distance, can differ in. Returns their count. */
function listProbes(terms: usize, bits: i32, reach: i32, most: i32): i32 {
  let count = 1;
  for (let bit = 0; bit < bits; bit++) {
    const cost = costOfReversing(termOf(terms, bit + 2));
    if (cost > reach) continue;
    for (let probe = 0, known = count; probe < known; probe++) {
      if (count >= most) return listProbes(terms, bits, (reach * 3) >> 2, most);
      const total = load<i32>(costs + (probe << 2)) + cost;
      store<i32>(probes + (count << 2), load<i32>(probes + (probe << 2)) | (1 << bit));
      store<i32>(costs + (count << 2), total);
      count += i32(total <= reach);
    }
  }
  return count;
}

/** `best` is `size` pairs of a product and a label, largest first. */
function offer(best: usize, size: i32, product: i32, label: i32): void {
  let at = best + ((size - 1) << 3);
  for (; at > best && load<i32>(at - 8) < product; at -= 8) store<i64>(at, load<i64>(at - 8));
  store<i32>(at, product);
  store<i32>(at, label, 4);
}

function products(query: v128, key: v128): v128 {
  return i16x8.relaxed_dot_i8x16_i7x16_s(query, key);
}

/** `tables` holds, for each orientation, where each term comes from and then its sign. */
function turn(key: usize, tables: usize, orientation: i32): void {
  const table = tables + orientation * 2 * LENGTH;
  for (let term = 0; term < LENGTH; term += 16) {
    const sources = v128.load(table + term);
    let values = i8x16.splat(0);
    for (let part = 0; part < LENGTH; part += 16)
      values = v128.or(values, i8x16.swizzle(v128.load(key + part), i8x16.sub(sources, i8x16.splat(i8(part)))));
    const isReversed = i8x16.lt_s(v128.load(table + term, LENGTH), i8x16.splat(0));
    v128.store(turned + term, v128.bitselect(i8x16.neg(values), values, isReversed));
  }
}

/** Where the key is stored: four times its bucket, plus its orientation there. */
export function placeOf(key: usize, tables: usize, terms: usize, bits: i32): i32 {
  const isMirrored = i32(load<i8>(key + load<u8>(terms)) < 0);
  const orientation = isMirrored | (i32(load<i8>(key + load<u8>(terms, 1)) < 0) << 1);
  turn(key, tables, orientation);
  return (homeBucket(terms, bits) << 2) | orientation;
}

export function storeKey(key: usize, tables: usize, orientation: i32, target: usize): void {
  turn(key, tables, orientation);
  for (let term = 0; term < LENGTH; term += 16)
    v128.store(target + term, i8x16.add(v128.load(turned + term), i8x16.splat(BYTE_OFFSET)));
}

/** The products of the query's quarters with the key in `row`, in four parts. `excess` is what raising adds to them. */
function partsOf(keys: usize, row: i32, a: v128, b: v128, c: v128, d: v128, excess: v128): v128 {
  const key = keys + row * LENGTH;
  const front = i16x8.add(products(a, v128.load(key)), products(b, v128.load(key, 16)));
  const back = i16x8.add(products(c, v128.load(key, 32)), products(d, v128.load(key, 48)));
  // Lanes may wrap on the way; their true sums fit, since keys have one length.
  return i32x4.extadd_pairwise_i16x8_s(i16x8.sub(i16x8.add(front, back), excess));
}

/** The sums of neighbouring lanes, those of `first` and then those of `second`. */
function pairSums(first: v128, second: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(first, second), i16x8.splat(1));
}

/** Compares the turned key with the `count` waiting rows, four at a time. */
function compareRows(keys: usize, count: i32, row: i32, orientation: i32, best: usize, size: i32): void {
  const a = v128.load(turned);
  const b = v128.load(turned, 16);
  const c = v128.load(turned, 32);
  const d = v128.load(turned, 48);
  const offset = i8x16.splat(BYTE_OFFSET);
  const excess = i16x8.add(
    i16x8.add(products(a, offset), products(b, offset)),
    i16x8.add(products(c, offset), products(d, offset)),
  );
  const weakest = best + ((size - 1) << 3);
  // A key is not its own neighbour, so its row can fill up the last four.
  v128.store(rows + (count << 2), i32x4.splat(row));
  for (let at = rows, end = rows + (count << 2); at < end; at += 16) {
    const sums = pairSums(
      pairSums(
        inline.always(partsOf(keys, load<i32>(at), a, b, c, d, excess)),
        inline.always(partsOf(keys, load<i32>(at, 4), a, b, c, d, excess)),
      ),
      pairSums(
        inline.always(partsOf(keys, load<i32>(at, 8), a, b, c, d, excess)),
        inline.always(partsOf(keys, load<i32>(at, 12), a, b, c, d, excess)),
      ),
    );
    let better = i32x4.bitmask(i32x4.gt_s(sums, v128.load32_splat(weakest)));
    if (better === 0) continue;
    v128.store(fourSums, sums);
    for (; better !== 0; better &= better - 1) {
      const product = load<i32>(fourSums + (ctz(better) << 2));
      const other = load<i32>(at + (ctz(better) << 2));
      if (other !== row && product > load<i32>(weakest)) offer(best, size, product, (other << 3) | orientation);
    }
  }
}

/**
 * Offers `best` the stored keys near `key`, but for its own in `row`, in each of its first `orientations`. A label is
 * eight times a row plus an orientation. `starts` gives each bucket's first row.
 */
export function search(
  key: usize,
  keys: usize,
  starts: usize,
  row: i32,
  tables: usize,
  orientations: i32,
  terms: usize,
  bits: i32,
  reach: i32,
  best: usize,
  size: i32,
): void {
  // A key with many terms near zero would otherwise visit most buckets.
  const maxProbes = min(MAX_PROBES, (reach * reach) / 180);
  for (let orientation = 0; orientation < orientations; orientation++) {
    turn(key, tables, orientation);
    let reachLeft = reach;
    for (let rank = 0; rank < 2; rank++) if (termOf(terms, rank) < 0) reachLeft -= costOfReversing(termOf(terms, rank));
    if (reachLeft < 0) continue;
    const probeCount = listProbes(terms, bits, reachLeft, maxProbes);
    const home = homeBucket(terms, bits);

    // Most buckets hold only a few keys, so a loop over each would spend its time on mispredicted branches.
    // Eight rows are listed whatever the bucket holds, and the next bucket's overwrite those that are too many.
    let count = 0;
    for (let probe = 0; probe < probeCount; probe++) {
      const bucket = starts + ((home ^ load<i32>(probes + (probe << 2))) << 2);
      let first = load<i32>(bucket);
      let end = load<i32>(bucket, 4);
      if (end - first > MAX_BUCKET_ROWS) {
        first = max(first, min(row - MAX_BUCKET_ROWS / 2, end - MAX_BUCKET_ROWS));
        end = first + MAX_BUCKET_ROWS;
      }
      do {
        v128.store(rows + (count << 2), i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3)));
        v128.store(rows + (count << 2), i32x4.add(i32x4.splat(first), i32x4(4, 5, 6, 7)), 16);
        count += min(8, end - first);
        first += 8;
        if (count >= MAX_ROWS) {
          compareRows(keys, count, row, orientation, best, size);
          count = 0;
        }
      } while (first < end);
    }
    compareRows(keys, count, row, orientation, best, size);
  }
}
