import { readTraits, SUMMARY_BYTES, type Traits } from '../../../compute/fingerprint/fingerprint.ts';
import { KEY_NORM, ORIENTATION_TABLES } from '../../../compute/fingerprint/key.ts';
import { pixelChecksumAt } from '../../../compute/fingerprint/pixelChecksum.ts';
import { Rows } from '../../../compute/rows.ts';
import { copyIn } from '../../../compute/scratch.ts';
import type { DescriptorStore } from '../../../compute/store.ts';
import { keyPairsKernel } from './generated/keyPairs.ts';
import { TANGENT_FACTORS, TANGENT_SOURCES, WEIGHTS } from './tangents.ts';

/** Every photo's key and traits. */
export class Summaries implements DescriptorStore {
  readonly #kernel = keyPairsKernel();
  readonly #at = {
    tables: copyIn(this.#kernel, ORIENTATION_TABLES),
    weights: copyIn(this.#kernel, WEIGHTS),
    sources: copyIn(this.#kernel, TANGENT_SOURCES),
    factors: copyIn(this.#kernel, TANGENT_FACTORS),
  };
  readonly rows = new Rows(this.#kernel, SUMMARY_BYTES);
  #changed = new Set<number>();

  get ids(): Int32Array {
    return this.rows.slots.ids.subarray(0, this.rows.slots.count);
  }

  has(id: number): boolean {
    return this.rows.slots.has(id);
  }

  set(id: number, summary: Uint8Array): void {
    this.rows.set(id, summary);
    this.#changed.add(id);
  }

  delete(id: number): void {
    this.#changed.add(id);
    this.rows.delete(id);
  }

  /** The photos that have come, gone or changed since the last call. */
  takeChanged(): Set<number> {
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  traits(id: number): Traits {
    return readTraits(this.rows.kernel.memory, this.rows.addressOf(id));
  }

  /** The sets among these photos whose thumbnails have the same pixels, each in the order of its ids. */
  samePixels(ids: number[]): number[][] {
    const view = new DataView(this.rows.kernel.memory.buffer);
    const signatures = Float64Array.from(ids, (id) => pixelChecksumAt(view, this.rows.addressOf(id)));
    const repeated = new Set(signatures.toSorted().filter((signature, at, all) => signature === all[at + 1]));
    const sets = new Map(Array.from(repeated, (signature) => [signature, [] as number[]]));
    if (sets.size > 0) for (let at = 0; at < ids.length; at++) sets.get(signatures[at])?.push(ids[at]);
    return Array.from(sets.values(), (set) => set.sort((a, b) => a - b));
  }

  /** The correlation of two photos' keys, with the first in another orientation. */
  correlation(first: number, second: number, orientation = 0): number {
    const { rows } = this;
    const product = this.#kernel.exports.product(
      rows.addressOf(first),
      rows.addressOf(second),
      this.#at.tables,
      orientation,
    );
    return product / KEY_NORM ** 2;
  }

  /** One minus the correlation of two photos' weighted keys, after the trimming that brings them nearest. */
  tangentDistance(first: number, second: number, orientation: number): number {
    const { tables, weights, sources, factors } = this.#at;
    const [a, b] = [this.rows.addressOf(first), this.rows.addressOf(second)];
    return this.#kernel.exports.tangentDistance(a, b, tables, orientation, weights, sources, factors);
  }
}
