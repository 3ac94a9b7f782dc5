import { isGrey, readTraits, SUMMARY_BYTES, type Traits } from '../../../compute/fingerprint/fingerprint.ts';
import { KEY_LENGTH, KEY_NORM, ORIENTATION_TABLES, STABLEST_TERMS } from '../../../compute/fingerprint/key.ts';
import { copyIn } from '../../../compute/scratch.ts';
import { keyBucketsKernel } from './generated/keyBuckets.ts';
import type { Summaries } from './summaries.ts';
import { WEIGHTS } from './tangents.ts';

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
/** It falls in steps, since every picture is searched again when it changes. */
const reachFor = (count: number) =>
  Math.min(REACH.max, 10 * Math.ceil((REACH.min * Math.cbrt(Math.max(1, LARGE_LIBRARY / count))) / 10));
/** A time-lapse fills one bucket with thousands. Of those, only the rows nearest in order are compared. */
const MAX_BUCKET_ROWS = 512;
/** Finding the pictures that one change bears on takes as long as searching for a four-hundredth of all. */
const MAX_CHANGES = 300;
/** Enough for `readTraits`. */
const TRAITS_BYTES = 8;
/** The bar of a row whose neighbours are not known. */
const UNSEARCHED = 0;
const MAX_CANDIDATES = 20;
const MIN_CORRELATION = 0.5;
/** A ratio test: a candidate lies within this share of the distance to the last neighbour, or else is very near. */
const MAX_DISTANCE_RATIO = 0.52;
const VERY_NEAR = 0.95;
/** So is one within these shares before and after trimming is allowed for. Chance neighbours seldom share their tones. */
const TRIMMED_RATIOS = { sameTones: { before: 1, after: 0.42 }, retoned: { before: 0.7, after: 0.32 } };
/** How far trimming alone moves the means, in levels. */
const TONE_DRIFT = { brightness: 12, colour: 6 };

const distanceOf = (product: number) => 1 - product / KEY_NORM ** 2;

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
  /** By id, and minus one for a photo that has none. */
  readonly #rows: Int32Array;
  readonly #summaries: Summaries;
  readonly #kernel = keyBucketsKernel();
  readonly #at: Record<'keys' | 'starts' | 'bars' | 'summary' | 'weights' | 'results', number>;
  readonly #starts: Int32Array;
  /** For each row: the product with its last neighbour. */
  readonly #bars: Int32Array;
  readonly #results: Int32Array;
  /** For each row: the orientation in which it is stored. */
  readonly #orientations: Uint8Array;
  /** By row, where they are read faster than by id. */
  readonly #traits: Uint8Array;
  readonly #reach: number;
  /** By id, of those that have been searched and have any. */
  #candidates = new Map<number, CandidatePair[]>();

  constructor(summaries: Summaries, ids: number[]) {
    const kernel = this.#kernel;
    const bits = bitsFor(ids.length);
    // The kernel reads rows four at a time.
    const rows = ids.length + 3;
    const [tables, terms] = [copyIn(kernel, ORIENTATION_TABLES), copyIn(kernel, Uint8Array.from(STABLEST_TERMS))];
    const at = {
      keys: kernel.allocate(rows * KEY_LENGTH),
      starts: kernel.allocate(4 * (2 ** bits + 1)),
      bars: kernel.allocate(4 * rows),
      summary: kernel.allocate(SUMMARY_BYTES),
      weights: copyIn(kernel, WEIGHTS),
      // A search could offer every row in every orientation. Memory that it never reaches costs nothing.
      results: kernel.allocate(8 * 8 * rows),
    };
    kernel.exports.setUp(at.keys, at.starts, tables, terms, bits, MAX_BUCKET_ROWS);
    this.#summaries = summaries;
    this.#at = at;
    this.#reach = reachFor(ids.length);
    this.#starts = kernel.ints(at.starts, 2 ** bits + 1);
    this.#bars = kernel.ints(at.bars, ids.length);
    this.#results = kernel.ints(at.results, 2 * 8 * rows);
    this.ids = new Int32Array(ids.length);
    this.#rows = new Int32Array(ids.reduce((highest, id) => Math.max(highest, id), 0) + 1).fill(-1);
    this.#orientations = new Uint8Array(ids.length);
    this.#traits = new Uint8Array(ids.length * TRAITS_BYTES);
    this.#fill(ids);
  }

  has(id: number): boolean {
    return this.#rows[id] >= 0;
  }

  /** A counting sort by bucket. */
  #fill(ids: number[]): void {
    const [starts, { memory, exports }] = [this.#starts, this.#kernel];
    for (const id of ids) starts[this.#takeKey(id) >> 2]++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    for (const id of ids) {
      const place = this.#takeKey(id);
      const row = --starts[place >> 2];
      exports.storeKey(row);
      this.ids[row] = id;
      this.#rows[id] = row;
      this.#orientations[row] = place & 3;
      for (let at = 0; at < TRAITS_BYTES; at++)
        this.#traits[row * TRAITS_BYTES + at] = memory[this.#at.summary + KEY_LENGTH + at];
    }
  }

  #takeKey(id: number): number {
    this.#kernel.memory.set(this.#summaries.rows.row(id), this.#at.summary);
    return this.#kernel.exports.takeKey(this.#at.summary, this.#at.weights, KEY_NORM);
  }

  readonly #traitsAt = (row: number): Traits => readTraits(this.#traits, row * TRAITS_BYTES - KEY_LENGTH);

  /**
   * Takes over what an earlier index has found, and uses that index up. A picture is searched again only if one that has
   * come, gone or `changed` is as near as its last neighbour, so its candidates are those that a new search would give.
   * It yields between steps of a few milliseconds.
   */
  *inherit(former: KeyIndex, changed: Set<number>): Generator<void> {
    if (former.#reach !== this.#reach || former.#starts.length !== this.#starts.length) return;
    const isIn = (index: KeyIndex, id: number) => index.has(id) && !changed.has(id);
    const gone = former.ids.filter((id) => !isIn(this, id));
    const come = this.ids.filter((id) => !isIn(former, id));
    if (gone.length + come.length > MAX_CHANGES) return;

    const { takeRow, lowerBarsNear } = former.#kernel.exports;
    for (const [at, id] of [...gone, ...come].entries()) {
      const row = former.#rows[id];
      const bucket = at < gone.length ? takeRow(row, former.#orientations[row]) : former.#takeKey(id) >> 2;
      // In a crowded bucket, any change moves the rows that are compared.
      if ([former, this].some((index) => index.#starts[bucket + 1] - index.#starts[bucket] > MAX_BUCKET_ROWS)) return;
      lowerBarsNear(former.#at.bars, former.ids.length);
      yield;
    }
    this.ids.forEach((id, row) => {
      if (isIn(former, id)) this.#bars[row] = former.#bars[former.#rows[id]];
    });
    this.#candidates = former.#candidates;
    for (const id of gone) this.#candidates.delete(id);
  }

  /** The photos that are unusually near the one in `row`, nearest first. A common composition has many near it by chance. */
  candidatesOf(row: number): readonly CandidatePair[] {
    const id = this.ids[row];
    if (this.#bars[row] === UNSEARCHED) {
      const candidates = this.#search(row);
      if (candidates.length > 0) this.#candidates.set(id, candidates);
      else this.#candidates.delete(id);
    }
    return this.#candidates.get(id) ?? [];
  }

  #search(row: number): CandidatePair[] {
    const summaries = this.#summaries;
    const first = this.ids[row];
    const traits = this.#traitsAt(row);
    const { takeRow, search } = this.#kernel.exports;
    const least = MIN_CORRELATION * KEY_NORM ** 2;
    takeRow(row, this.#orientations[row]);
    const count = search(row, traits.isSquarish ? 8 : 4, this.#reach, least, this.#at.bars, this.#at.results);

    const usual = distanceOf(this.#bars[row]);
    const near = Math.max(1 - VERY_NEAR, MAX_DISTANCE_RATIO * usual);
    const chosen: { distance: number; pair: CandidatePair }[] = [];
    for (let at = 0; at < 2 * count; at += 2) {
      const distance = distanceOf(this.#results[at]);
      const label = this.#results[at + 1];
      const others = this.#traitsAt(label >> 3);
      const { before, after } = haveSameTones(traits, others) ? TRIMMED_RATIOS.sameTones : TRIMMED_RATIOS.retoned;
      if (distance > Math.max(near, before * usual) || !mayShareColours(traits, others)) continue;
      const second = this.ids[label >> 3];
      const orientation = (label & 7) ^ this.#orientations[label >> 3];
      if (distance > near && summaries.tangentDistance(first, second, orientation) > after * usual) continue;
      const correlation = summaries.correlation(first, second, orientation);
      chosen.push({ distance, pair: { first, second, orientation, correlation } });
    }
    // Thousands of frames can tie for the last place.
    chosen.sort((a, b) => a.distance - b.distance);
    return chosen.slice(0, MAX_CANDIDATES).map(({ pair }) => pair);
  }
}
