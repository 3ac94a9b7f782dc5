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
