// A quantised scan. Each feature is kept as a 4-bit code: which of 16 cells its value lies in. One shuffle instruction
// looks up the terms of 16 photos under any weights, and the sums pick the few photos that are measured exactly.
import { copyIn, withScratch } from '../scratch.ts';
import type { vectorsKernel } from './generated/vectors.ts';
import type { Probe, Spread } from './probe.ts';

export type VectorsKernel = ReturnType<typeof vectorsKernel>;

export const BLOCK = 32;
const CELLS = 16;
const CELLS_A_DEVIATION = 3;
/** The mean term, out of 255. Eight typical terms then fit in a byte, and a near photo's still differ. */
const MEAN_TERM = 24;
/** A photo is measured if its estimate is within this many standard errors of making the list. */
const STANDARD_ERRORS = 2;

export interface Estimates {
  /** The estimated distance of the photo at the rank that was asked for. */
  guess: number;
  /** Lists at an address the slots that may lie within a distance and were not listed before. Returns how many. */
  collect(distance: number, slots: number): number;
}

export class QuantisedCodes {
  readonly #kernel: VectorsKernel;
  readonly #origins: Float32Array;
  readonly #steps: Float32Array;
  readonly #staleBlocks = new Set<number>();
  #lastStale = -1;

  constructor(kernel: VectorsKernel, paddedLength: number) {
    this.#kernel = kernel;
    this.#origins = new Float32Array(paddedLength);
    this.#steps = new Float32Array(paddedLength).fill(1);
  }

  markStale(slot: number): void {
    const block = Math.floor(slot / BLOCK);
    if (block !== this.#lastStale) this.#staleBlocks.add(block);
    this.#lastStale = block;
  }

  /** Quantises the rows that changed, and the features whose cells the library has outgrown. */
  update(spread: Spread, blocks: number): void {
    const moved = this.#fitCells(spread);
    const all = Array.from({ length: this.#steps.length / 4 }, (_, index) => 4 * index);
    withScratch(this.#kernel, (kernel) => {
      const [origins, steps] = [copyIn(kernel, this.#origins), copyIn(kernel, this.#steps)];
      const [movedAt, allAt] = [copyIn(kernel, Int32Array.from(moved)), copyIn(kernel, Int32Array.from(all))];
      for (let block = 0; block < blocks; block++) {
        if (this.#staleBlocks.has(block)) kernel.exports.quantise(block, allAt, all.length, origins, steps);
        else if (moved.size > 0) kernel.exports.quantise(block, movedAt, moved.size, origins, steps);
      }
    });
    this.#staleBlocks.clear();
    this.#lastStale = -1;
  }

  /** Estimates the distance of every photo whose bit is set in `masks`. It allocates scratch memory. */
  estimate({ query, weights, power }: Probe, masks: Int32Array, rank: number): Estimates {
    const kernel = this.#kernel;
    const { exports } = kernel;
    const { length } = query;
    const blocks = masks.length;
    const list = kernel.allocate(12 * length);
    const tables = kernel.allocate(32 * (length + 1));
    const highest = 255 * Math.ceil(length / 8);
    const counts = kernel.allocate(4 * (highest + 1));
    const estimates = kernel.allocate(2 * (BLOCK * blocks + blocks + BLOCK));
    const masksAt = copyIn(kernel, masks);

    const [features, inCells] = [kernel.ints(list, length), kernel.floats(list + 4 * length, 2 * length)];
    let [count, sum, squares] = [0, 0, 0];
    for (let feature = 0; feature < length; feature++) {
      if (weights[feature] === 0) continue;
      const step = this.#steps[feature];
      const weight = weights[feature] * (power === 1 ? step : step * step);
      features[count] = feature;
      inCells[count] = (query[feature] - this.#origins[feature]) / step;
      inCells[length + count++] = weight;
      sum += weight;
      squares += weight * weight;
    }
    const unit = exports.fillTables(list, count, list + 4 * length, list + 8 * length, power, MEAN_TERM, tables);
    exports.estimate(blocks, masksAt, tables, count, estimates);

    // A value lies anywhere in its cell, and a term is rounded: each is an error with a variance of a twelfth.
    const limitFor = (distance: number) => {
      const fromCells = power === 1 ? squares : (4 * distance * squares) / (sum || 1);
      const bias = power === 1 ? 0 : sum / 12;
      return distance + bias + STANDARD_ERRORS * Math.sqrt((fromCells + count * unit * unit) / 12);
    };
    let listed = -1;
    return {
      guess: unit * exports.lowestEstimate(estimates, blocks, rank, highest, counts),
      collect(distance, slots) {
        const [above, limit] = [listed, Math.min(highest, Math.round(limitFor(distance) / unit))];
        if (limit <= above) return 0;
        listed = limit;
        return exports.collect(estimates, blocks, above, limit, slots);
      },
    };
  }

  /**
   * Returns the first of each four features whose cells moved. Cells follow the rounded spread alone, so they seldom
   * move, and are the same however the library was loaded.
   */
  #fitCells({ means, deviations }: Spread): Set<number> {
    const moved = new Set<number>();
    for (let feature = 0; feature < means.length; feature++) {
      const wanted = Math.max(deviations[feature] / CELLS_A_DEVIATION, 1 / CELLS);
      const step = Math.fround(2 ** (Math.round(4 * Math.log2(wanted)) / 4));
      const origin = Math.fround(step * Math.max(0, Math.round(means[feature] / step) - CELLS / 2));
      if (step !== this.#steps[feature] || origin !== this.#origins[feature]) moved.add(feature - (feature % 4));
      this.#steps[feature] = step;
      this.#origins[feature] = origin;
    }
    return moved;
  }
}
