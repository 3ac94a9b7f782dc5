import { type Neighbour, nearestOf } from '../nearest.ts';
import { Rows } from '../rows.ts';
import type { Scope } from '../scope.ts';
import { allocateZeros, withScratch } from '../scratch.ts';
import { NO_SLOT } from '../slots.ts';
import type { DescriptorStore } from '../store.ts';
import { BACKGROUND_SIZE } from '../strength.ts';
import type { Codes, Coverage, VectorsKernel } from './codes.ts';
import { vectorsKernel } from './generated/vectors.ts';
import { type Probe, padded, type Spread } from './probe.ts';
import { QuantisedCodes } from './quantisedCodes.ts';
import { SignCodes } from './signCodes.ts';

export interface RowShape {
  /** Up to 1,024. */
  length: number;
  bytesPerValue: 1 | 2;
  /** Set for a model's vector of bytes, whose signs alone tell near photos from far ones. */
  bySigns?: boolean;
}

/** A probe, or with power 0 the signed Σ weight × (value - query). */
type Projection = Omit<Probe, 'power'> & { power: 0 | 1 | 2 };

/** Derived from the rows, and valid until one changes. */
interface Statistics {
  spread: Spread;
  sample: number[];
  coverage: WeakMap<Scope, Coverage>;
  memoised: Map<string, unknown>;
}

/** One row of whole numbers for each photo, searched under any weights. */
export class VectorStore implements DescriptorStore {
  readonly shape: RowShape;
  readonly rows: Rows<VectorsKernel['exports']>;
  readonly #kernel = vectorsKernel();
  readonly #codes: Codes;
  readonly #staleBlocks = new Set<number>();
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
    this.#codes = new (shape.bySigns ? SignCodes : QuantisedCodes)(kernel, this.#length);
    this.#sums = allocateZeros(kernel, 16 * this.#length);
    this.#probe = allocateZeros(kernel, 8 * this.#length);
    this.rows = new Rows(kernel, this.#length * shape.bytesPerValue, this.#codes.bytesPerRow);
    kernel.exports.configure(this.rows.base, this.#length, shape.bytesPerValue, this.#codes.bytesPerRow);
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

  /** The sum of these photos' rows, each times its factor. They must all have one. */
  weightedSum(ids: readonly number[], factors: Float32Array): Float32Array {
    return withScratch(this.#kernel, (kernel) => {
      const sum = allocateZeros(kernel, 4 * this.#length);
      for (const [index, id] of ids.entries()) kernel.exports.addRow(this.rows.slots.slotOf(id), factors[index], sum);
      return kernel.floats(sum, this.shape.length).slice();
    });
  }

  /** The nearest photos in scope, with exact distances. One whose estimate is far too high, which is rare, is missed. */
  nearest(probe: Probe, scope: Scope, count: number): Neighbour[] {
    const coverage = this.#coverage(scope);
    return withScratch(this.#kernel, (kernel) => {
      const [slots, distances] = [0, 1].map(() => kernel.allocate(4 * (this.rows.capacity + 4)));
      const kept = { slots, distances, count: 0, worst: Infinity };
      const rank = Math.max(count, this.#codes.leastRank);
      const candidates = this.#codes.scan(probe, coverage, rank);
      for (let more = candidates(kept); more > 0; more = candidates(kept)) {
        this.#measureSlots(probe, slots + 4 * kept.count, more, distances + 4 * kept.count);
        kept.worst = kernel.exports.lowestDistance(distances, kept.count + more, rank);
        kept.count = kernel.exports.keepWithin(slots, distances, kept.count + more, kept.worst);
      }
      const [found, { ids }] = [kernel.ints(slots, kept.count), this.rows.slots];
      for (let index = 0; index < kept.count; index++) found[index] = ids[found[index]];
      return nearestOf(found, kernel.floats(distances, kept.count), count);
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
    this.#staleBlocks.add(Math.floor(slot / this.#codes.blockSize));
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
    withScratch(this.#kernel, () => {
      const encode = this.#codes.fit(spread);
      for (let block = 0; block * this.#codes.blockSize < count; block++) encode(block, this.#staleBlocks.has(block));
    });
    this.#staleBlocks.clear();
    this.#statistics = {
      spread,
      sample: this.rows.slots.sample(BACKGROUND_SIZE),
      coverage: new WeakMap(),
      memoised: new Map(),
    };
    return this.#statistics;
  }

  #coverage(scope: Scope): Coverage {
    const { coverage } = this.#computeStatistics();
    let covered = coverage.get(scope);
    if (covered) return covered;
    const { ids, count } = this.rows.slots;
    covered = { masks: new Int32Array(4 * Math.ceil(count / 128)), count: 0 };
    for (let slot = 0; slot < count; slot++) {
      if (scope.allowed[ids[slot]] !== 1) continue;
      covered.masks[slot >> 5] |= 1 << (slot & 31);
      covered.count++;
    }
    coverage.set(scope, covered);
    return covered;
  }
}
