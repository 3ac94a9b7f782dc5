// A sign scan, for a model's vector, whose hundreds of features each say a little. A feature is kept as one bit: whether
// it lies above the library's mean. A photo's count is in how many of the query's most telling features it differs.
import { copyIn } from '../scratch.ts';
import type { Candidates, Codes, Coverage, Kept, VectorsKernel } from './codes.ts';
import type { Probe, Spread } from './probe.ts';

/** So many features are scanned, and the first of them count twice. A count must fit in a byte. */
const SCANNED = 176;
const HEAVY = 64;
const HIGHEST_COUNT = 255;
/** So few photos are all measured, which takes about as long as a scan of a large library. */
const FEW = 4096;
/** The first round measures this many photos for each that is wanted, and for a few more. */
const FIRST_ROUND = { each: 2, more: 64 };
/** The farthest of the kept photos show what count a photo has that just makes the list. */
const BOUNDARY = { share: 0.25, least: 12 };
/** A photo is measured if its count is within this many standard errors of theirs. */
const STANDARD_ERRORS = 1.65;
/** A sort key is a gain whose lowest bits are replaced by its feature. */
const FEATURE_BITS = 1023;

export class SignCodes implements Codes {
  readonly blockSize = 512;
  /** Fewer would not show where the rounds may end: the nearest few were often found by a luckily low count. */
  readonly leastRank = 64;
  readonly bytesPerRow: number;
  readonly #kernel: VectorsKernel;
  readonly #thresholds: Uint8Array;
  readonly #deviations: Float32Array;
  readonly #gains: Float32Array;

  constructor(kernel: VectorsKernel, paddedLength: number) {
    this.#kernel = kernel;
    this.bytesPerRow = paddedLength / 8;
    this.#thresholds = new Uint8Array(paddedLength);
    this.#deviations = new Float32Array(paddedLength);
    this.#gains = new Float32Array(paddedLength);
  }

  fit({ means, deviations }: Spread) {
    const kernel = this.#kernel;
    const all = Int32Array.from({ length: this.bytesPerRow }, (_, index) => 8 * index);
    const moved = all.filter((first) =>
      means.subarray(first, first + 8).some((mean, index) => Math.floor(mean) !== this.#thresholds[first + index]),
    );
    this.#thresholds.set(means);
    this.#deviations.set(deviations);
    const [thresholds, allAt, movedAt] = [this.#thresholds, all, moved].map((values) => copyIn(kernel, values));
    return (block: number, isStale: boolean) =>
      kernel.exports.encodeSigns(block, isStale ? allAt : movedAt, (isStale ? all : moved).length, thresholds);
  }

  scan(probe: Probe, { masks, count: inScope }: Coverage, rank: number): Candidates {
    const kernel = this.#kernel;
    const groups = masks.length / 4;
    const [entries, tallies] = [kernel.allocate(8 * SCANNED), kernel.allocate(128 * groups)];
    const [open, spare] = [copyIn(kernel, masks), copyIn(kernel, masks)];
    const scanned = inScope > FEW ? this.#listFeatures(probe, entries) : 0;
    const heavy = scanned === SCANNED ? HEAVY : 0;
    kernel.exports.countDiffering(groups, open, entries, heavy, scanned, tallies);

    const limitAfter = (kept: Kept) => {
      if (kept.count === 0)
        return kernel.exports.lowestCount(tallies, groups, spare, FIRST_ROUND.each * rank + FIRST_ROUND.more);
      const count = this.#boundaryCount(kept, tallies);
      // Each sign differs or not as a coin falls. A heavy one has four times the variance.
      const chance = (count + 1) / (scanned + heavy + 2);
      return count + STANDARD_ERRORS * Math.sqrt((scanned + 3 * heavy) * chance * (1 - chance));
    };
    let listed = -1;
    return (kept) => {
      const limit = Math.min(HIGHEST_COUNT, Math.round(limitAfter(kept)));
      if (limit <= listed) return 0;
      listed = limit;
      return kernel.exports.takeWithin(tallies, groups, open, limit, kept.slots + 4 * kept.count);
    };
  }

  /** Lists the features whose signs change the distance most, the greatest first. Returns how many, a multiple of 8. */
  #listFeatures({ query, weights, power }: Probe, entries: number): number {
    const [gains, keys] = [this.#gains.fill(0), new Uint32Array(this.#gains.buffer)];
    let weighted = 0;
    for (let feature = 0; feature < query.length; feature++) {
      const [offset, deviation] = [
        Math.abs(query[feature] - this.#thresholds[feature] - 0.5),
        this.#deviations[feature],
      ];
      gains[feature] = weights[feature] * (power === 1 ? Math.min(offset, deviation) : offset * deviation);
      if (gains[feature] > 0) weighted++;
      keys[feature] = (keys[feature] & ~FEATURE_BITS) | feature;
    }
    keys.sort();
    const count = Math.min(SCANNED, weighted - (weighted % 8));
    const list = this.#kernel.ints(entries, 2 * count);
    for (let index = 0; index < count; index++) {
      const feature = keys[keys.length - 1 - index] & FEATURE_BITS;
      list[2 * index] = 64 * feature;
      list[2 * index + 1] = query[feature] > this.#thresholds[feature] + 0.5 ? -1 : 0;
    }
    return count;
  }

  #boundaryCount(kept: Kept, tallies: number): number {
    const kernel = this.#kernel;
    const nearer = kept.count - Math.max(BOUNDARY.least, Math.floor(BOUNDARY.share * kept.count));
    const from = nearer > 0 ? kernel.exports.lowestDistance(kept.distances, kept.count, nearer + 1) : 0;
    const [slots, distances] = [kernel.ints(kept.slots, kept.count), kernel.floats(kept.distances, kept.count)];
    let [sum, count] = [0, 0];
    for (let index = 0; index < kept.count; index++) {
      if (distances[index] < from) continue;
      sum += kernel.exports.countOf(tallies, slots[index]);
      count++;
    }
    return sum / count;
  }
}
