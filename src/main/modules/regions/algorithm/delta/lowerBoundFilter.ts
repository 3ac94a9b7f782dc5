// A quantised scan that gives a lower bound of Δ for every photo, from 4-bit codes of its pooled nodes.
import type { DeltaName } from '../../../../../shared/contract/regions.ts';
import { copyIn, withScratch } from '../../../../compute/scratch.ts';
import { lowerBoundsKernel } from './generated/lowerBounds.ts';
import { MAX_SUM, tablesFor } from './lookupTables.ts';
import { mostVariableFeatures, nodeGroupsOf, poolNodes, type RowFormat } from './nodeGroups.ts';
import type { Preset } from './presets.ts';
import { Quantiser } from './quantiser.ts';
import type { NodeRows } from './terms.ts';

/** The most slots that are visited in one go. */
export const BATCH = 128;
/** A block holds so many photos: one byte of each, then the next. */
const LANES = 16;
/** The kernel adds up so many values in a byte. */
const GROUP = 8;
/** The quantiser is trained anew at each of these sizes of the store. Any quantiser gives a true bound. */
const TRAIN_AT = [1, 64, 4096];
const SAMPLE = 1024;

export class LowerBoundFilter {
  readonly #kernel = lowerBoundsKernel();
  readonly #base = this.#kernel.allocate(0);
  readonly #rows: NodeRows;
  readonly #format: RowFormat;
  readonly #row: Uint8Array;
  readonly bytesPerPhoto: number;
  #quantiser = new Quantiser(0, []);
  #trainings = 0;

  constructor(preset: Preset, rows: NodeRows) {
    const groups = nodeGroupsOf(preset);
    const features = mostVariableFeatures(preset, [], preset.lowerBound?.features ?? Infinity);
    // Two values make a byte, and no byte is shared by two node groups.
    const stride = 2 * Math.ceil(features.length / 2);
    this.#rows = rows;
    this.#format = { preset, groups, features, stride };
    this.#row = new Uint8Array(GROUP * Math.ceil((groups.length * stride) / GROUP));
    this.bytesPerPhoto = this.#row.length / 2;
  }

  /** Follows a change of the tree in this slot. */
  update(slot: number): void {
    const { count } = this.#rows.slots;
    if (count !== TRAIN_AT[this.#trainings]) {
      this.#encode(slot);
      return;
    }
    this.#trainings++;
    const trees = this.#rows.slots.sample(SAMPLE).map((id) => this.#rows.row(id));
    this.#format.features = mostVariableFeatures(this.#format.preset, trees, this.#format.features.length);
    const sample = trees.map((tree) => this.#poolNodes(tree).slice());
    this.#quantiser = new Quantiser(this.#row.length, sample);
    for (let each = 0; each < count; each++) this.#encode(each);
  }

  /**
   * Visits, in batches, every slot whose Δ from the tree may be within the limit. About `firstRound` of those with the
   * least bounds go first, so that the limit is tight by the time that the others come.
   */
  filter(
    tree: Uint8Array,
    delta: DeltaName,
    firstRound: number,
    limit: () => number,
    visit: (slots: Int32Array) => void,
  ) {
    const { count } = this.#rows.slots;
    if (count === 0) return;
    const blocks = this.#reserve();
    withScratch(this.#kernel, (kernel) => {
      const { sums, scale } = this.#sweep(tree, delta, blocks);
      const list = kernel.allocate(4 * count + 4);
      const bounds = new Uint16Array(kernel.exports.memory.buffer, sums, count);
      const slots = kernel.ints(list, count);
      const sample = bounds.slice(0, SAMPLE);
      for (let index = 0; index < sample.length; index++)
        sample[index] = bounds[Math.floor((index * count) / sample.length)];
      sample.sort();
      const reach = () => Math.min(MAX_SUM, Math.floor(limit() * scale));
      // Each round takes four times as many photos as the one before, until the limit is reached.
      for (let low = 0, wanted = Math.max(1, firstRound); low <= reach(); wanted *= 4) {
        const high = Math.min(reach(), sample[Math.floor((wanted * sample.length) / count)] ?? MAX_SUM);
        if (high < low) continue;
        const found = kernel.exports.between(sums, count, low, high, list);
        for (let first = 0; first < found; first += BATCH) visit(slots.subarray(first, Math.min(found, first + BATCH)));
        low = high + 1;
      }
    });
  }

  /** Makes room for every photo, and returns the number of blocks. */
  #reserve(): number {
    const blocks = Math.ceil(this.#rows.slots.count / LANES);
    this.#kernel.releaseFrom(this.#base);
    // Memory that grows in large steps is moved less often.
    this.#kernel.allocate(64 * Math.ceil(blocks / 64) * LANES * this.bytesPerPhoto);
    return blocks;
  }

  #poolNodes(tree: Uint8Array): Uint8Array {
    return poolNodes(tree, this.#format, this.#row);
  }

  #encode(slot: number): void {
    this.#reserve();
    const row = this.#poolNodes(this.#rows.row(this.#rows.slots.ids[slot]));
    const [{ codes }, lane] = [this.#quantiser, slot % LANES];
    const block = this.#kernel.bytes(this.#base + (slot - lane) * this.bytesPerPhoto, LANES * this.bytesPerPhoto);
    for (let index = 0, at = lane; index < row.length; index += 2, at += LANES)
      block[at] = codes[256 * index + row[index]] | (codes[256 * index + 256 + row[index + 1]] << 4);
  }

  /** Writes a bound for each slot to scratch memory. Returns their address, and how many units make a Δ of 1. */
  #sweep(tree: Uint8Array, delta: DeltaName, blocks: number): { sums: number; scale: number } {
    const kernel = this.#kernel;
    const { entries, factors, scale } = tablesFor(this.#poolNodes(tree), this.#format, this.#quantiser, delta);
    const [tables, sums] = [copyIn(kernel, entries), kernel.allocate(2 * LANES * (blocks + 1))];

    const common = [this.#base, LANES * this.bytesPerPhoto, blocks, tables, sums] as const;
    if (factors) {
      const address = copyIn(kernel, Float32Array.from(factors));
      kernel.exports.sweepSquares(...common, factors.length, (LANES * this.#format.stride) / 2, address);
    } else kernel.exports.sweep(...common);
    return { sums, scale };
  }
}
