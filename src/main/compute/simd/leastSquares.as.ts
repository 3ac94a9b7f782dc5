// Least squares by the normal equations, which read each run of floats a few times where Gram–Schmidt rewrites it often.

/** Of terms and target together. */
const MAX_RUNS = 12;
/** A term with less energy for each float, such as the colour of a grey photo, is left out. */
const MIN_ENERGY = 1e-3;
/** So is one that the terms before it explain but for this share, as the powers of a page's two levels do each other. */
const MIN_OWN_SHARE = 3e-5;
/** Summed in one go, thousands of equal products would be rounded by more than that share. */
const PART_BYTES = 1024;

const gram = memory.data(4 * MAX_RUNS * MAX_RUNS, 16);

function entry(row: i32, column: i32): usize {
  return gram + ((row * MAX_RUNS + column) << 2);
}

function pairSums(first: v128, second: v128): v128 {
  return f32x4.add(f32x4.shuffle(first, second, 0, 2, 4, 6), f32x4.shuffle(first, second, 1, 3, 5, 7));
}

/** The last run stands in for those past the end. */
function runAt(runs: usize, index: i32, last: i32): usize {
  return load<usize>(runs + (min(index, last) << 2));
}

function addFour(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(at, f32x4.add(v128.load(at), pairSums(pairSums(a, b), pairSums(c, d))));
}

/** Adds a part of the runs to two rows by four columns of the Gram matrix. */
function sumProducts(runs: usize, last: i32, row: i32, column: i32, mask: usize, start: i32, end: i32): void {
  const upperRun = runAt(runs, row, last);
  const lowerRun = runAt(runs, row + 1, last);
  const a = runAt(runs, column, last);
  const b = runAt(runs, column + 1, last);
  const c = runAt(runs, column + 2, last);
  const d = runAt(runs, column + 3, last);
  let upperA = f32x4.splat(0);
  let upperB = upperA;
  let upperC = upperA;
  let upperD = upperA;
  let lowerA = upperA;
  let lowerB = upperA;
  let lowerC = upperA;
  let lowerD = upperA;
  for (let at = start; at < end; at += 16) {
    const upper = f32x4.mul(v128.load(upperRun + at), v128.load(mask + at));
    const lower = f32x4.mul(v128.load(lowerRun + at), v128.load(mask + at));
    upperA = f32x4.relaxed_madd(upper, v128.load(a + at), upperA);
    lowerA = f32x4.relaxed_madd(lower, v128.load(a + at), lowerA);
    upperB = f32x4.relaxed_madd(upper, v128.load(b + at), upperB);
    lowerB = f32x4.relaxed_madd(lower, v128.load(b + at), lowerB);
    upperC = f32x4.relaxed_madd(upper, v128.load(c + at), upperC);
    lowerC = f32x4.relaxed_madd(lower, v128.load(c + at), lowerC);
    upperD = f32x4.relaxed_madd(upper, v128.load(d + at), upperD);
    lowerD = f32x4.relaxed_madd(lower, v128.load(d + at), lowerD);
  }
  addFour(entry(row, column), upperA, upperB, upperC, upperD);
  addFour(entry(row + 1, column), lowerA, lowerB, lowerC, lowerD);
}

/** After `leastSquares`: the energy of a term, or of the target, that the terms before it do not explain. */
export function unexplainedEnergy(index: i32): f32 {
  return max<f32>(0, load<f32>(entry(index, index)));
}

/**
 * Writes the weights of the sum of terms that is nearest to the target where `mask` is 1. `runs` lists the addresses of
 * `count` terms and then of the target, each of `length` floats.
 */
export function leastSquares(runs: usize, count: i32, mask: usize, length: i32, weights: usize): void {
  for (let at = gram; at < gram + 4 * MAX_RUNS * MAX_RUNS; at += 16) v128.store(at, f32x4.splat(0));
  for (let start = 0; start < length << 2; start += PART_BYTES) {
    const end = min(length << 2, start + PART_BYTES);
    for (let row = 0; row <= count; row += 2)
      for (let column = row & ~3; column <= count; column += 4) sumProducts(runs, count, row, column, mask, start, end);
  }

  // Each weight's place holds the term's least energy, and then its pivot, until the weight is known.
  for (let term = 0; term < count; term++)
    store<f32>(weights + (term << 2), f32(MIN_ENERGY * length + MIN_OWN_SHARE * unexplainedEnergy(term)));
  for (let term = 0; term < count; term++) {
    const energy = unexplainedEnergy(term);
    const pivot = energy > load<f32>(weights + (term << 2)) ? energy : f32(Infinity);
    store<f32>(weights + (term << 2), pivot);
    for (let row = term + 1; row <= count; row++) {
      const share = f32x4.splat(load<f32>(entry(term, row)) / pivot);
      for (let column = row & ~3; column <= count; column += 4) {
        const explained = f32x4.mul(share, v128.load(entry(term, column)));
        v128.store(entry(row, column), f32x4.sub(v128.load(entry(row, column)), explained));
      }
    }
  }
  for (let term = count - 1; term >= 0; term--) {
    let rest = load<f32>(entry(term, count));
    for (let later = term + 1; later < count; later++)
      rest -= load<f32>(entry(term, later)) * load<f32>(weights + (later << 2));
    store<f32>(weights + (term << 2), rest / load<f32>(weights + (term << 2)));
  }
}
