import { KEY_LENGTH, KEY_NORM, ORIENTATION_TABLES, STABLEST_TERMS } from '../../../compute/fingerprint/key.ts';
import { copyIn } from '../../../compute/scratch.ts';
import { keyBucketsKernel } from './generated/keyBuckets.ts';
import type { Summaries } from './summaries.ts';

/** Two photos that may be related. `orientation` turns the first to match the second. */
export interface CandidatePair {
  first: number;
  second: number;
  orientation: number;
  /** The correlation of their keys. */
  correlation: number;
}

const BYTE_OFFSET = 64;
const BITS = STABLEST_TERMS.length;
/** How far a neighbour's stablest terms may lie across zero, as a squared distance. */
const REACH = { min: 210, max: 650 };
/** The least reach is for a library of this size. A smaller one has time to look further. */
const LARGE_LIBRARY = 100_000;
const NEIGHBOURS = 20;
const MIN_CORRELATION = 0.5;
/** A ratio test: a candidate lies within this share of the distance to the last neighbour, or else is very near. */
const MAX_DISTANCE_RATIO = 0.52;
const VERY_NEAR = 0.95;

/** Multi-probe hashing: keys lie in buckets by the signs of their stablest terms, and a search visits those in reach. */
export class KeyIndex {
  /** In the order of their buckets, which is the fastest order to search in. */
  readonly ids: Int32Array;
  readonly #summaries: Summaries;
  readonly #kernel = keyBucketsKernel();
  readonly #at: Record<'keys' | 'starts' | 'tables' | 'terms' | 'best', number>;
  readonly #best: Int32Array;
  readonly #reach: number;

  constructor(summaries: Summaries, ids: number[]) {
    const kernel = this.#kernel;
    const at = {
      keys: kernel.allocate(ids.length * KEY_LENGTH),
      starts: kernel.allocate(4 * (2 ** BITS + 1)),
      tables: copyIn(kernel, ORIENTATION_TABLES),
      terms: copyIn(kernel, Uint8Array.from(STABLEST_TERMS)),
      best: kernel.allocate(8 * NEIGHBOURS),
    };
    const unsorted = kernel.allocate(ids.length * KEY_LENGTH);

    const memory = kernel.memory;
    const starts = kernel.ints(at.starts, 2 ** BITS + 1);
    const buckets = ids.map((id, index) => {
      summaries.copyWeightedKey(id, memory, unsorted + index * KEY_LENGTH, BYTE_OFFSET);
      return kernel.exports.bucketOf(unsorted + index * KEY_LENGTH, BYTE_OFFSET, at.terms, BITS);
    });
    for (const bucket of buckets) starts[bucket]++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    this.ids = new Int32Array(ids.length);
    ids.forEach((id, index) => {
      const row = --starts[buckets[index]];
      this.ids[row] = id;
      const key = unsorted + index * KEY_LENGTH;
      memory.copyWithin(at.keys + row * KEY_LENGTH, key, key + KEY_LENGTH);
    });
    this.#summaries = summaries;
    this.#at = at;
    this.#reach = Math.min(REACH.max, REACH.min * Math.cbrt(Math.max(1, LARGE_LIBRARY / ids.length)));
    this.#best = kernel.ints(at.best, 2 * NEIGHBOURS);
  }

  /** The photos that are unusually near the one in `row`, nearest first. A common composition has many near it by chance. */
  candidatesOf(row: number): CandidatePair[] {
    const { keys, starts, tables, terms, best: address } = this.#at;
    const [best, first] = [this.#best, this.ids[row]];
    const orientations = this.#summaries.traits(first).isSquarish ? 8 : 4;
    best.fill(MIN_CORRELATION * KEY_NORM ** 2);
    this.#kernel.exports.search(keys, starts, row, tables, orientations, terms, BITS, this.#reach, address, NEIGHBOURS);

    const correlationAt = (rank: number) => best[2 * rank] / KEY_NORM ** 2;
    const min = Math.min(VERY_NEAR, 1 - MAX_DISTANCE_RATIO * (1 - correlationAt(NEIGHBOURS - 1)));
    const candidates: CandidatePair[] = [];
    for (let rank = 0; rank < NEIGHBOURS && correlationAt(rank) >= min; rank++) {
      const label = best[2 * rank + 1];
      const [second, orientation] = [this.ids[label >> 3], label & 7];
      candidates.push({
        first,
        second,
        orientation,
        correlation: this.#summaries.correlation(first, second, orientation),
      });
    }
    return candidates;
  }
}
