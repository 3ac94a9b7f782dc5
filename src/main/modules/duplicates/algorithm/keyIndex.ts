import { isGrey, type Traits } from '../../../compute/fingerprint/fingerprint.ts';
import { KEY_LENGTH, KEY_NORM, ORIENTATION_TABLES, STABLEST_TERMS } from '../../../compute/fingerprint/key.ts';
import { copyIn } from '../../../compute/scratch.ts';
import { keyBucketsKernel } from './generated/keyBuckets.ts';
import type { Summaries } from './summaries.ts';
import { TangentDistance } from './tangentDistance.ts';

/** Two photos that may be related. `orientation` turns the first to match the second. */
export interface CandidatePair {
  first: number;
  second: number;
  orientation: number;
  /** The correlation of their keys. */
  correlation: number;
}

/** A bucket is chosen by so many signs: enough for one or two keys in each, as far as there are stable terms. */
const bitsFor = (count: number) => Math.max(14, Math.min(STABLEST_TERMS.length - 2, Math.floor(Math.log2(count))));
/** How far a neighbour's stablest terms may lie across zero, as a squared distance. */
const REACH = { min: 420, max: 650 };
/** The least reach is for a library of this size. A smaller one has time to look further. */
const LARGE_LIBRARY = 100_000;
const NEIGHBOURS = 20;
const MIN_CORRELATION = 0.5;
/** A ratio test: a candidate lies within this share of the distance to the last neighbour, or else is very near. */
const MAX_DISTANCE_RATIO = 0.52;
const VERY_NEAR = 0.95;
/** So is one within these shares before and after trimming is allowed for. Chance neighbours seldom share their tones. */
const TRIMMED_RATIOS = { sameTones: { before: 1, after: 0.42 }, retoned: { before: 0.7, after: 0.32 } };
/** How far trimming alone moves the means, in levels. */
const TONE_DRIFT = { brightness: 12, colour: 6 };

const haveSameTones = (a: Traits, b: Traits): boolean =>
  Math.abs(a.brightness - b.brightness) <= TONE_DRIFT.brightness &&
  Math.abs(a.blue - b.blue) + Math.abs(a.red - b.red) <= TONE_DRIFT.colour;

/** No edit that makes a copy, and no retake, turns the mean colour far. Losing the colour is another matter. */
export function mayShareColours(a: Traits, b: Traits): boolean {
  if (isGrey(a) || isGrey(b)) return true;
  return (a.blue - b.blue) ** 2 + (a.red - b.red) ** 2 <= (4 + 0.3 * Math.max(a.saturation, b.saturation)) ** 2;
}

/** Multi-probe hashing: keys lie in buckets by the signs of their stablest terms, and a search visits those in reach. */
export class KeyIndex {
  /** In the order of their buckets, which is the fastest order to search in. */
  readonly ids: Int32Array;
  readonly #summaries: Summaries;
  readonly #kernel = keyBucketsKernel();
  readonly #at: Record<'queries' | 'keys' | 'starts' | 'tables' | 'terms' | 'best', number>;
  /** For each row: four times its place among the queries, plus the orientation in which it is stored. */
  readonly #origins: Int32Array;
  readonly #tangents: TangentDistance;
  readonly #best: Int32Array;
  readonly #bits: number;
  readonly #reach: number;

  constructor(summaries: Summaries, ids: number[]) {
    const kernel = this.#kernel;
    const bits = bitsFor(ids.length);
    const at = {
      queries: kernel.allocate(ids.length * KEY_LENGTH),
      keys: kernel.allocate(ids.length * KEY_LENGTH),
      starts: kernel.allocate(4 * (2 ** bits + 1)),
      tables: copyIn(kernel, ORIENTATION_TABLES),
      terms: copyIn(kernel, Uint8Array.from(STABLEST_TERMS)),
      best: kernel.allocate(8 * NEIGHBOURS),
    };

    const memory = kernel.memory;
    const starts = kernel.ints(at.starts, 2 ** bits + 1);
    const places = Int32Array.from(ids, (id, index) => {
      summaries.copyWeightedKey(id, memory, at.queries + index * KEY_LENGTH);
      return kernel.exports.placeOf(at.queries + index * KEY_LENGTH, at.tables, at.terms, bits);
    });
    for (const place of places) starts[place >> 2]++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    this.ids = new Int32Array(ids.length);
    this.#origins = new Int32Array(ids.length);
    places.forEach((place, index) => {
      const row = --starts[place >> 2];
      this.ids[row] = ids[index];
      this.#origins[row] = (index << 2) | (place & 3);
      kernel.exports.storeKey(at.queries + index * KEY_LENGTH, at.tables, place & 3, at.keys + row * KEY_LENGTH);
    });
    this.#summaries = summaries;
    this.#tangents = new TangentDistance(summaries);
    this.#at = at;
    this.#bits = bits;
    this.#reach = Math.min(REACH.max, REACH.min * Math.cbrt(Math.max(1, LARGE_LIBRARY / ids.length)));
    this.#best = kernel.ints(at.best, 2 * NEIGHBOURS);
  }

  /** The photos that are unusually near the one in `row`, nearest first. A common composition has many near it by chance. */
  candidatesOf(row: number): CandidatePair[] {
    const [summaries, best, first] = [this.#summaries, this.#best, this.ids[row]];
    const traits = summaries.traits(first);
    this.#findNeighbours(row, traits.isSquarish ? 8 : 4);

    const distanceAt = (rank: number) => 1 - best[2 * rank] / KEY_NORM ** 2;
    const usual = distanceAt(NEIGHBOURS - 1);
    const near = Math.max(1 - VERY_NEAR, MAX_DISTANCE_RATIO * usual);
    const candidates: CandidatePair[] = [];
    for (let rank = 0; rank < NEIGHBOURS && distanceAt(rank) < 1 - MIN_CORRELATION; rank++) {
      const label = best[2 * rank + 1];
      const second = this.ids[label >> 3];
      const others = summaries.traits(second);
      const { before, after } = haveSameTones(traits, others) ? TRIMMED_RATIOS.sameTones : TRIMMED_RATIOS.retoned;
      if (distanceAt(rank) > Math.max(near, before * usual) || !mayShareColours(traits, others)) continue;
      const orientation = (label & 7) ^ (this.#origins[label >> 3] & 3);
      if (distanceAt(rank) <= near || this.#tangents.between(first, second, orientation) <= after * usual)
        candidates.push({ first, second, orientation, correlation: summaries.correlation(first, second, orientation) });
    }
    return candidates;
  }

  #findNeighbours(row: number, orientations: number): void {
    const { queries, keys, starts, tables, terms, best } = this.#at;
    const key = queries + (this.#origins[row] >> 2) * KEY_LENGTH;
    const { search } = this.#kernel.exports;
    this.#best.fill(MIN_CORRELATION * KEY_NORM ** 2);
    search(key, keys, starts, row, tables, orientations, terms, this.#bits, this.#reach, best, NEIGHBOURS);
  }
}
