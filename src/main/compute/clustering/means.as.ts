// Dot products between the mean vectors of clusters, which are rows of 16-bit values.
import { sumOfLanes } from '../simd/bytes.as';

let base: usize = 0;
let stride: i32 = 0;

/** `rowBytes` is a multiple of 16. */
export function configure(rows: usize, rowBytes: i32): void {
  base = rows;
  stride = rowBytes;
}

function rowAt(row: i32): usize {
  return base + usize(row) * usize(stride);
}

function addProducts(sum: v128, a: v128, b: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

export function product(first: i32, second: i32): i32 {
  const a = rowAt(first);
  const b = rowAt(second);
  let sum = i32x4.splat(0);
  for (let at = 0; at < stride; at += 16) sum = addProducts(sum, v128.load(a + at), v128.load(b + at));
  return sumOfLanes(sum);
}

/** Moves a row towards another by `share` of the way. */
export function blend(row: i32, other: i32, share: f32): void {
  const a = rowAt(row);
  const b = rowAt(other);
  for (let at = 0; at < stride; at += 2) {
    const value = f32(load<i16>(a + at));
    store<i16>(a + at, i16(nearest(value + share * (f32(load<i16>(b + at)) - value))));
  }
}

/** A list is `size` pairs of a product and a row, the greatest product first. A row enters it once. */
function insert(list: usize, size: i32, row: i32, value: i32): void {
  for (let index = 0; index < size; index++) if (load<i32>(list + 8 * index, 4) === row) return;
  let at = list + 8 * (size - 1);
  for (; at > list && load<i32>(at - 8) < value; at -= 8) store<i64>(at, load<i64>(at - 8));
  store<i32>(at, value);
  store<i32>(at, row, 4);
}

function offer(lists: usize, size: i32, query: i32, target: i32, sums: v128, isMutual: bool): void {
  const value = sumOfLanes(sums);
  if (isMutual && query === target) return;
  const own = lists + usize(8 * size) * usize(query);
  if (value > load<i32>(own + 8 * (size - 1))) insert(own, size, target, value);
  if (!isMutual) return;
  const theirs = lists + usize(8 * size) * usize(target);
  if (value > load<i32>(theirs + 8 * (size - 1))) insert(theirs, size, query, value);
}

/** The row at an index of a list of rows. Past the end it is the last, which is harmless to offer twice. */
function listed(rows: usize, index: i32, count: i32): i32 {
  return load<i32>(rows + 4 * min(index, count - 1));
}

/**
 * Offers every target to the list of every query, and the other way round if `isMutual`. Two queries meet four
 * targets at a time, which share their loads.
 */
export function offerAll(
  queries: usize,
  queryCount: i32,
  targets: usize,
  targetCount: i32,
  lists: usize,
  size: i32,
  isMutual: bool,
): void {
  const bytes = stride;
  for (let target = 0; target < targetCount; target += 4) {
    const t0 = listed(targets, target, targetCount);
    const t1 = listed(targets, target + 1, targetCount);
    const t2 = listed(targets, target + 2, targetCount);
    const t3 = listed(targets, target + 3, targetCount);
    const row0 = rowAt(t0);
    const row1 = rowAt(t1);
    const row2 = rowAt(t2);
    const row3 = rowAt(t3);
    for (let query = 0; query < queryCount; query += 2) {
      const a = listed(queries, query, queryCount);
      const b = listed(queries, query + 1, queryCount);
      const rowA = rowAt(a);
      const rowB = rowAt(b);
      let a0 = i32x4.splat(0);
      let a1 = a0;
      let a2 = a0;
      let a3 = a0;
      let b0 = a0;
      let b1 = a0;
      let b2 = a0;
      let b3 = a0;
      for (let at = 0; at < bytes; at += 16) {
        const ofA = v128.load(rowA + at);
        const ofB = v128.load(rowB + at);
        let values = v128.load(row0 + at);
        a0 = addProducts(a0, ofA, values);
        b0 = addProducts(b0, ofB, values);
        values = v128.load(row1 + at);
        a1 = addProducts(a1, ofA, values);
        b1 = addProducts(b1, ofB, values);
        values = v128.load(row2 + at);
        a2 = addProducts(a2, ofA, values);
        b2 = addProducts(b2, ofB, values);
        values = v128.load(row3 + at);
        a3 = addProducts(a3, ofA, values);
        b3 = addProducts(b3, ofB, values);
      }
      inline.always(offer(lists, size, a, t0, a0, isMutual));
      inline.always(offer(lists, size, a, t1, a1, isMutual));
      inline.always(offer(lists, size, a, t2, a2, isMutual));
      inline.always(offer(lists, size, a, t3, a3, isMutual));
      inline.always(offer(lists, size, b, t0, b0, isMutual));
      inline.always(offer(lists, size, b, t1, b1, isMutual));
      inline.always(offer(lists, size, b, t2, b2, isMutual));
      inline.always(offer(lists, size, b, t3, b3, isMutual));
    }
  }
}
