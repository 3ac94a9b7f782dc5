import { type Neighbour, nearestOf } from '../nearest.ts';
import { Rows } from '../rows.ts';
import type { Scope } from '../scope.ts';
import { allocateZeros, withScratch } from '../scratch.ts';
import { NO_SLOT } from '../slots.ts';
import type { DescriptorStore } from '../store.ts';
import { BACKGROUND_SIZE } from '../strength.ts';
import { vectorsKernel } from './generated/vectors.ts';
import { type Probe, padded, type Spread } from './probe.ts';
import { BLOCK, QuantisedCodes, type VectorsKernel } from './quantisedCodes.ts';

export interface RowShape {
  /** Up to 1,024. */
  length: number;
  bytesPerValue: 1 | 2;
}

/** A probe, or with power 0 the signed Σ weight × (value - query). */
type Projection = Omit<Probe, 'power'> & { power: 0 | 1 | 2 };

/** Derived from the rows, and valid until one changes. */
interface Statistics {
  spread: Spread;
  sample: number[];
  coverage: WeakMap<Scope, { masks: Int32Array; count: number }>;
  memoised: Map<string, unknown>;
}

/** One row of whole numbers for each photo, searched under any weights. */
export class VectorStore implements DescriptorStore {
  readonly shape: RowShape;
  readonly rows: Rows<VectorsKernel['exports']>;
  readonly #kernel = vectorsKernel();
  readonly #codes: QuantisedCodes;
  readonly #length: number;
  /** Addresses of the sums of values and of squares, and of a query with its weights. */
  readonly #sums: number;
  readonly #probe: number;

  /** The sums hold the rows of the slots below this. New rows are added many at a time, which is faster. */
  #accounted = 0;

  #statistics: Statistics | undefined;

  constructor(shape: RowShape) {
    const kernel = this.#kernel;
    this.shape = shape;
    this.#length = padded(shape.length);
    this.#codes = new QuantisedCodes(kernel, this.#length);
    this.#sums = allocateZeros(kernel, 16 * this.#length);
    this.#probe = allocateZeros(kernel, 8 * this.#length);
    this.rows = new Rows(kernel, this.#length * shape.bytesPerValue, this.#length / 2);
    kernel.exports.configure(this.rows.base, this.#length, shape.bytesPerValue);
  }

  set(id: number, bytes: Uint8Array): void {
    const { length, bytesPerValue } = this.shape;
    if (bytes.length > length * bytesPerValue) throw new RangeError('A descriptor is longer than its store’s rows.');
    this.#account(this.rows.slots.slotOf(id), false);
    this.#written(this.rows.set(id, bytes));
  }

  delete(id: number): void {
    const slot = this.rows.slots.slotOf(id);
    if (slot === NO_SLOT) return;
    const last = this.rows.slots.count - 1;
    this.#account(slot, false);
    if (last !== slot) this.#account(last, false);
    this.#accounted = Math.min(this.#accounted, last);
    this.rows.delete(id);
    this.#written(slot);
  }

  has(id: number): boolean {
    return this.rows.slots.has(id);
  }

  /** A view, which any other call may invalidate. */
  row(id: number): Uint8Array | undefined {
    return this.has(id)
      ? this.#kernel.bytes(this.rows.addressOf(id), this.shape.length * this.shape.bytesPerValue)
      : undefined;
  }

  get spread(): Spread {
    return this.#computeStatistics().spread;
  }

  /** A sample of the library. */
  get sample(): readonly number[] {
    return this.#computeStatistics().sample;
  }

  /** Caches a value that is derived from the spread, until a row changes. It is shared, so nobody writes to it. */
  memoise<Value>(key: string, make: () => Value): Value {
    const { memoised } = this.#computeStatistics();
    if (!memoised.has(key)) memoised.set(key, make());
    return memoised.get(key) as Value;
  }

  /** How many of a scope's photos have a row. */
  countIn(scope: Scope): number {
    return this.#coverage(scope).count;
  }

  /** Exact distances, and NaN for a photo that has no row. */
  measure(probe: Projection, ids: ArrayLike<number>): Float32Array {
    if (this.rows.capacity === 0) return new Float32Array(ids.length).fill(Number.NaN);
    return withScratch(this.#kernel, (kernel) => {
      const address = kernel.allocate(4 * ids.length);
      const slots = kernel.ints(address, ids.length);
      for (let index = 0; index < ids.length; index++) slots[index] = this.rows.slots.slotOf(ids[index]);
      this.#measureSlots(probe, address, ids.length, address);
      return kernel.floats(address, ids.length).slice();
    });
  }

  /** The nearest photos in scope, with exact distances. One whose estimate is far too high, which is rare, is missed. */
  nearest(probe: Probe, scope: Scope, count: number): Neighbour[] {
    const { masks } = this.#coverage(scope);
    return withScratch(this.#kernel, (kernel) => {
      const slotsAt = kernel.allocate(4 * (this.rows.capacity + 1));
      const distancesAt = kernel.allocate(4 * (this.rows.capacity + 4));
      const estimates = this.#codes.estimate(probe, masks, count);

      // Estimates run low, most of all for unusual photos. The worst distance that the first round keeps shows how far.
      let [found, worst] = [0, estimates.guess];
      for (let round = 0; round < 2; round++) {
        const more = estimates.collect(worst, slotsAt + 4 * found);
        if (more === 0) break;
        this.#measureSlots(probe, slotsAt + 4 * found, more, distancesAt + 4 * found);
        found += more;
        worst = kernel.exports.lowestDistance(distancesAt, found, count);
      }
      const kept = kernel.exports.keepWithin(slotsAt, distancesAt, found, worst);
      const slots = kernel.ints(slotsAt, kept);
      const { ids } = this.rows.slots;
      for (let index = 0; index < kept; index++) slots[index] = ids[slots[index]];
      return nearestOf(slots, kernel.floats(distancesAt, kept), count);
    });
  }

  #measureSlots({ query, weights, power }: Projection, slots: number, count: number, distances: number): void {
    const probe = this.#kernel.floats(this.#probe, 2 * this.#length);
    probe.set(query);
    probe.set(weights, this.#length);
    this.#kernel.exports.measure(slots, count, this.#probe, this.#probe + 4 * this.#length, power, distances);
  }

  /** Adds a row to the sums or takes it out, unless they do not cover its slot yet. */
  #account(slot: number, isAdded: boolean): void {
    if (slot !== NO_SLOT && slot < this.#accounted) this.#kernel.exports.account(slot, slot + 1, isAdded, this.#sums);
  }

  #written(slot: number): void {
    this.#account(slot, true);
    this.#codes.markStale(slot);
    this.#statistics = undefined;
  }

  #computeStatistics(): Statistics {
    if (this.#statistics) return this.#statistics;
    const { count } = this.rows.slots;
    this.#kernel.exports.account(this.#accounted, count, true, this.#sums);
    this.#accounted = count;
    const sums = new BigInt64Array(this.#kernel.exports.memory.buffer, this.#sums, 2 * this.#length);
    const mean = (index: number) => Number(sums[index]) / Math.max(1, count);
    const { length } = this.shape;
    const spread = {
      means: Float32Array.from({ length }, (_, feature) => mean(feature)),
      deviations: Float32Array.from({ length }, (_, feature) =>
        Math.sqrt(Math.max(0, mean(this.#length + feature) - mean(feature) ** 2)),
      ),
    };
    this.#codes.update(spread, Math.ceil(count / BLOCK));
    this.#statistics = {
      spread,
      sample: this.rows.slots.sample(BACKGROUND_SIZE),
      coverage: new WeakMap(),
      memoised: new Map(),
    };
    return this.#statistics;
  }

  #coverage(scope: Scope) {
    const { coverage } = this.#computeStatistics();
    let covered = coverage.get(scope);
    if (covered) return covered;
    const { ids, count } = this.rows.slots;
    covered = { masks: new Int32Array(Math.ceil(count / BLOCK)), count: 0 };
    for (let slot = 0; slot < count; slot++) {
      if (scope.allowed[ids[slot]] !== 1) continue;
      covered.masks[slot >> 5] |= 1 << (slot & 31);
      covered.count++;
    }
    coverage.set(scope, covered);
    return covered;
  }
}
