// Edge maps: planes with 1 on an edge and 0 elsewhere, and always 0 on the border.
import { sobel, steepness, storeAsBytes } from '../../../../compute/simd/sobel.as';

export function findEdges(plane: usize, width: i32, height: i32, bar: i16, edges: usize): void {
  for (let index = width + 1; index < width * (height - 1); index += 8) {
    const steep = steepness(sobel(plane + index, 1, width), sobel(plane + index, width, 1));
    storeAsBytes(edges + index, i16x8.neg(i16x8.gt_s(steep, i16x8.splat(bar))));
  }
  memory.fill(edges, 0, width);
  memory.fill(edges + width * (height - 1), 0, width);
  for (let y = 1; y < height; y++) store<u16>(edges + y * width - 1, 0);
}

function sum(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.add(i8x16.add(a, b), i8x16.add(c, d));
}

/** 1 for each of 16 pixels that this step of Zhang and Suen's thinning deletes. p2 is north; the rest follow clockwise. */
function deletable(at: usize, width: i32, firstStep: bool): v128 {
  const p2 = v128.load(at - width);
  const p3 = v128.load(at - width + 1);
  const p4 = v128.load(at + 1);
  const p5 = v128.load(at + width + 1);
  const p6 = v128.load(at + width);
  const p7 = v128.load(at + width - 1);
  const p8 = v128.load(at - 1);
  const p9 = v128.load(at - width - 1);
  const neighbours = i8x16.add(sum(p2, p3, p4, p5), sum(p6, p7, p8, p9));
  const transitions = i8x16.add(
    sum(v128.andnot(p3, p2), v128.andnot(p4, p3), v128.andnot(p5, p4), v128.andnot(p6, p5)),
    sum(v128.andnot(p7, p6), v128.andnot(p8, p7), v128.andnot(p9, p8), v128.andnot(p2, p9)),
  );
  const sheltered = firstStep
    ? v128.and(v128.and(p4, p6), v128.or(p2, p8))
    : v128.and(v128.and(p2, p8), v128.or(p4, p6));
  const fromTwoToSix = i8x16.le_u(i8x16.sub(neighbours, i8x16.splat(2)), i8x16.splat(4));
  return v128.andnot(v128.and(v128.and(fromTwoToSix, i8x16.eq(transitions, i8x16.splat(1))), v128.load(at)), sheltered);
}

function thinningStep(from: usize, to: usize, width: i32, height: i32, firstStep: bool): bool {
  let deleted = i8x16.splat(0);
  for (let index = width; index < width * (height - 1); index += 16) {
    const deleting = deletable(from + index, width, firstStep);
    deleted = v128.or(deleted, deleting);
    v128.store(to + index, v128.xor(v128.load(from + index), deleting));
  }
  return v128.any_true(deleted);
}

/** Thins the edges in place, to one pixel. The width is a multiple of 16. */
export function thin(edges: usize, width: i32, height: i32, spare: usize): void {
  memory.fill(spare, 0, width * height);
  for (let changed = true; changed; ) {
    changed = thinningStep(edges, spare, width, height, true);
    changed = thinningStep(spare, edges, width, height, false) || changed;
  }
}

const DRY: u8 = 1;
const WET: u8 = 2;

/**
 * A bit for each neighbour that water can flow to: north, east, south, west, then the corners after each. A corner
 * counts only when there is no way round by a side (m-adjacency), or every step of a slanting line would be a fork.
 */
function channels(at: usize, width: i32): i32 {
  const sides = onEdge(at - width) | (onEdge(at + 1) << 1) | (onEdge(at + width) << 2) | (onEdge(at - 1) << 3);
  const corners =
    onEdge(at - width + 1) |
    (onEdge(at + width + 1) << 1) |
    (onEdge(at + width - 1) << 2) |
    (onEdge(at - width - 1) << 3);
  return sides | ((corners & ~(sides | (sides >> 1) | (sides << 3))) << 4);
}

function onEdge(at: usize): i32 {
  return i32(load<u8>(at) !== 0);
}

const ACROSS = memory.data<i8>([0, 1, 0, -1, 1, 1, -1, -1]);
const DOWN = memory.data<i8>([-1, 0, 1, 0, -1, 1, 1, -1]);

/** Pours water in at `start`, and writes how long the edge takes to fill and how often the water forks. */
function flood(start: usize, width: i32, queue: usize, result: usize): void {
  let time = 0;
  let forks = 0;
  let tail = queue + 4;
  store<u32>(queue, start);
  store<u8>(start, WET);
  for (let head = queue; head < tail; time++) {
    for (const frontEnd = tail; head < frontEnd; head += 4) {
      const at = usize(load<u32>(head));
      let branches = 0;
      for (let open = channels(at, width); open; open &= open - 1) {
        const next = at + i32(load<i8>(ACROSS + ctz(open))) + width * i32(load<i8>(DOWN + ctz(open)));
        if (load<u8>(next) !== DRY) continue;
        store<u8>(next, WET);
        store<u32>(tail, next);
        tail += 4;
        branches++;
      }
      forks += max(0, branches - 1);
    }
  }
  store<i32>(result, time);
  store<i32>(result, forks, 4);
}

/** Floods every edge, from an end if it has one. Writes a filling time and a fork count for each, and returns how many. */
export function fillWithWater(edges: usize, width: i32, height: i32, queue: usize, results: usize): i32 {
  let filled = 0;
  for (let pass = 0; pass < 2; pass++) {
    for (let run = edges + width; run < edges + width * (height - 1); run += 16) {
      for (let dry = i8x16.bitmask(i8x16.eq(v128.load(run), i8x16.splat(DRY))); dry; dry &= dry - 1) {
        const at = run + ctz(dry);
        if (load<u8>(at) !== DRY || (pass === 0 && popcnt(channels(at, width)) > 1)) continue;
        flood(at, width, queue, results + 8 * filled++);
      }
    }
  }
  return filled;
}
