import type { Match } from '../../shared/contract/query.ts';

export type Neighbour = Omit<Match, 'strength'>;

/** Nearest first. Ties go to the lower id, so an order never depends on how a store was filled. */
export function byDistance(a: Neighbour, b: Neighbour): number {
  return a.distance - b.distance || a.id - b.id;
}

/** Keeps the `count` nearest of the photos that it is offered, each of which is offered once. */
export class Nearest {
  /** The worst distance kept, or Infinity while there is room. Only a photo strictly beyond it may be skipped. */
  limit = Infinity;
  readonly #count: number;
  /** A binary heap with the worst at its root. */
  readonly #heap: Neighbour[] = [];

  constructor(count: number) {
    this.#count = count;
  }

  offer(id: number, distance: number): void {
    if (!(distance <= this.limit) || this.#count < 1) return;
    const heap = this.#heap;
    const offered = { id, distance };
    if (heap.length < this.#count) this.#rise(offered);
    else if (byDistance(offered, heap[0]) < 0) this.#sink(offered);
    if (heap.length === this.#count) this.limit = heap[0].distance;
  }

  sorted(): Neighbour[] {
    return this.#heap.toSorted(byDistance);
  }

  #rise(offered: Neighbour): void {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && byDistance(heap[(at - 1) >> 1], offered) < 0; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = offered;
  }

  #sink(offered: Neighbour): void {
    const heap = this.#heap;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && byDistance(heap[child], heap[child + 1]) < 0) child++;
      if (byDistance(heap[child], offered) <= 0) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = offered;
  }
}

/**
 * The `count` nearest of a shortlist, most of which is wanted: one native sort is then a quarter faster than the heap.
 * Distances are rounded to single precision, and none may be negative or NaN.
 */
export function nearestOf(ids: ArrayLike<number>, distances: ArrayLike<number>, count: number): Neighbour[] {
  // Each key is an id under a distance. Such floats order as their bits do.
  const keys = new BigUint64Array(ids.length);
  const [lowHalves, highHalves] = [new Uint32Array(keys.buffer), new Float32Array(keys.buffer)];
  for (let index = 0; index < ids.length; index++) {
    lowHalves[2 * index] = ids[index];
    highHalves[2 * index + 1] = distances[index];
  }
  keys.sort();
  const nearest: Neighbour[] = [];
  for (let at = 0, end = 2 * Math.min(count, ids.length); at < end; at += 2)
    nearest.push({ id: lowHalves[at], distance: highHalves[at + 1] });
  return nearest;
}
