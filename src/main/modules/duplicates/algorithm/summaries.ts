import { readTraits, SUMMARY_BYTES, type Traits } from '../../../compute/fingerprint/fingerprint.ts';
import { INSTABILITY, KEY_LENGTH, KEY_NORM, MAX_TERM, ORIENTATION_TABLES } from '../../../compute/fingerprint/key.ts';
import { pixelChecksumAt } from '../../../compute/fingerprint/pixelChecksum.ts';
import { memoryOnlyKernel } from '../../../compute/kernel.ts';
import { Rows } from '../../../compute/rows.ts';
import type { DescriptorStore } from '../../../compute/store.ts';

const WEIGHTS = INSTABILITY.map((instability) => 1 / instability);

/** Every photo's key and traits. */
export class Summaries implements DescriptorStore {
  readonly rows = new Rows(memoryOnlyKernel(), SUMMARY_BYTES);
  /** The rows' memory, as signed bytes. */
  #terms: Int8Array = new Int8Array(0);
  #changed = new Set<number>();

  get ids(): Int32Array {
    return this.rows.slots.ids.subarray(0, this.rows.slots.count);
  }

  has(id: number): boolean {
    return this.rows.slots.has(id);
  }

  set(id: number, summary: Uint8Array): void {
    this.rows.set(id, summary);
    // Memory that grows empties its views.
    if (this.#terms.length === 0) this.#terms = new Int8Array(this.rows.kernel.memory.buffer);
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

  /** Writes the photo's key at `start`, weighted towards its stabler terms. */
  copyWeightedKey(id: number, target: Uint8Array, start: number): void {
    const [terms, from] = [this.#terms, this.rows.addressOf(id)];
    let energy = 1e-3;
    for (let term = 0; term < KEY_LENGTH; term++) energy += (terms[from + term] * WEIGHTS[term]) ** 2;
    const scale = KEY_NORM / Math.sqrt(energy);
    for (let term = 0; term < KEY_LENGTH; term++) {
      const rounded = (terms[from + term] * WEIGHTS[term] * scale + KEY_NORM + 0.5) | 0;
      target[start + term] = Math.max(-MAX_TERM, Math.min(MAX_TERM, rounded - KEY_NORM));
    }
  }

  /** Fills `target` with the photo's key in an orientation. */
  copyKey(id: number, orientation: number, target: Float32Array): void {
    const [terms, from] = [this.#terms, this.rows.addressOf(id)];
    for (let term = 0, at = 2 * KEY_LENGTH * orientation; term < KEY_LENGTH; term++, at++)
      target[term] = terms[from + ORIENTATION_TABLES[at]] * ORIENTATION_TABLES[at + KEY_LENGTH];
  }

  /** The correlation of two photos' keys, with the first in another orientation. */
  correlation(first: number, second: number, orientation = 0): number {
    const [terms, a, b] = [this.#terms, this.rows.addressOf(first), this.rows.addressOf(second)];
    let sum = 0;
    if (orientation === 0) {
      for (let term = 0; term < KEY_LENGTH; term++) sum += terms[a + term] * terms[b + term];
      return sum / KEY_NORM ** 2;
    }
    for (let term = 0, at = 2 * KEY_LENGTH * orientation; term < KEY_LENGTH; term++, at++)
      sum += terms[a + ORIENTATION_TABLES[at]] * ORIENTATION_TABLES[at + KEY_LENGTH] * terms[b + term];
    return sum / KEY_NORM ** 2;
  }
}
