import { allocateZeros, copyIn, withScratch } from '../scratch.ts';
import { padded } from '../vectors/probe.ts';
import { meansKernel } from './generated/means.ts';

/** A component of 1. The product of two unit vectors then fits 31 bits. */
const UNIT = 32_000;
const NO_ROW = -1;

/** For each row, the few rows most like it among those that it has been offered. */
export interface NearestLists {
  /** With `isMutual`, the queries are offered to the targets too, and no row to itself. */
  offer(queries: Int32Array, targets: Int32Array, isMutual: boolean): void;
  of(row: number): number[];
}

/** The mean vector of each cluster. The dot product of two is the average cosine between the clusters' members. */
export class Means {
  readonly #kernel = meansKernel();
  readonly #count: number;
  readonly #length: number;
  readonly #base: number;

  constructor(count: number, length: number) {
    this.#count = count;
    this.#length = padded(length);
    this.#base = allocateZeros(this.#kernel, 2 * this.#length * count);
    this.#kernel.exports.configure(this.#base, 2 * this.#length);
  }

  set(row: number, vector: ArrayLike<number>): void {
    const values = new Int16Array(this.#kernel.memory.buffer, this.#base + 2 * this.#length * row, this.#length);
    for (let index = 0; index < vector.length; index++) values[index] = Math.floor(UNIT * vector[index] + 0.5);
  }

  similarity(a: number, b: number): number {
    return this.#kernel.exports.product(a, b) / UNIT ** 2;
  }

  blend(row: number, other: number, share: number): void {
    this.#kernel.exports.blend(row, other, share);
  }

  /** Gives `work` empty lists of `size` rows each, which take only rows above `minSimilarity`. */
  *withLists<Result>(
    size: number,
    minSimilarity: number,
    work: (lists: NearestLists) => Generator<void, Result>,
  ): Generator<void, Result> {
    const kernel = this.#kernel;
    const address = kernel.allocate(8 * size * this.#count);
    const entries = kernel.ints(address, 2 * size * this.#count).fill(NO_ROW);
    for (let at = 0; at < entries.length; at += 2) entries[at] = minSimilarity * UNIT ** 2;
    const result = yield* work({
      offer: (queries, targets, isMutual) =>
        withScratch(kernel, () => {
          const [queriesAt, targetsAt] = [copyIn(kernel, queries), copyIn(kernel, targets)];
          kernel.exports.offerAll(queriesAt, queries.length, targetsAt, targets.length, address, size, isMutual);
        }),
      of(row) {
        const list = kernel.ints(address + 8 * size * row, 2 * size);
        const rows: number[] = [];
        for (let at = 1; at < list.length && list[at] !== NO_ROW; at += 2) rows.push(list[at]);
        return rows;
      },
    });
    kernel.releaseFrom(address);
    return result;
  }
}
