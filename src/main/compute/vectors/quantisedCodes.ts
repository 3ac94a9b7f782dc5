// A quantised scan. Each feature is kept as a 4-bit code: which of 16 cells its value lies in. One shuffle instruction
// looks up the terms of 16 photos under any weights, and the sums pick the few photos that are measured exactly.
import { copyIn } from '../scratch.ts';
import type { Candidates, Codes, Coverage, VectorsKernel } from './codes.ts';
import type { Probe, Spread } from './probe.ts';

const BLOCK = 32;
const CELLS = 16;
const CELLS_A_DEVIATION = 3;
/** The mean term, out of 255. Eight typical terms then fit in a byte, and a near photo's still differ. */
const MEAN_TERM = 24;
/** A photo is measured if its estimate is within this many standard errors of making the list. */
const STANDARD_ERRORS = 2;

export class QuantisedCodes implements Codes {
  readonly blockSize = BLOCK;
  readonly leastRank = 0;
  readonly bytesPerRow: number;
  readonly #kernel: VectorsKernel;
  readonly #origins: Float32Array;
  readonly #steps: Float32Array;

  constructor(kernel: VectorsKernel, paddedLength: number) {
    this.#kernel = kernel;
    this.bytesPerRow = paddedLength / 2;
    this.#origins = new Float32Array(paddedLength);
    this.#steps = new Float32Array(paddedLength).fill(1);
  }

  fit(spread: Spread) {
    const kernel = this.#kernel;
    const moved = Int32Array.from(this.#fitCells(spread));
    const all = Int32Array.from({ length: this.#steps.length / 4 }, (_, index) => 4 * index);
    const [origins, steps, allAt, movedAt] = [this.#origins, this.#steps, all, moved].map((values) =>
      copyIn(kernel, values),
    );
    return (block: number, isStale: boolean) =>
      kernel.exports.quantise(block, isStale ? allAt : movedAt, (isStale ? all : moved).length, origins, steps);
  }

  scan({ query, weights, power }: Probe, { masks }: Coverage, rank: number): Candidates {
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
    // Estimates run low, most of all for unusual photos. The worst distance that the first round keeps shows how far.
    return (kept) => {
      const distance =
        kept.count > 0 ? kept.worst : unit * exports.lowestEstimate(estimates, blocks, rank, highest, counts);
      const [above, limit] = [listed, Math.min(highest, Math.round(limitFor(distance) / unit))];
      if (limit <= above) return 0;
      listed = limit;
      return exports.collect(estimates, blocks, above, limit, kept.slots + 4 * kept.count);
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
