import { CHECKSUM_AT, readTraits, SUMMARY_BYTES, type Traits } from '../../../compute/fingerprint/fingerprint.ts';
import { KEY_LENGTH, KEY_NORM, MAX_TERM, ORIENTATION_TABLES, UNSTEADINESS } from '../../../compute/fingerprint/key.ts';
import type { DescriptorSink } from '../../../compute/scope.ts';
import { Slots } from '../../../compute/slots.ts';

const WEIGHTS = UNSTEADINESS.map((unsteadiness) => 1 / unsteadiness);

/** Every photo's key and traits. */
export class Summaries implements DescriptorSink {
  readonly #slots = new Slots();
  #bytes = new Uint8Array(0);
  #terms = new Int8Array(0);
  #changed = new Set<number>();

  get ids(): Int32Array {
    return this.#slots.ids.subarray(0, this.#slots.count);
  }

  has(id: number): boolean {
    return this.#slots.has(id);
  }

  set(id: number, summary: Uint8Array): void {
    const start = this.#slots.add(id) * SUMMARY_BYTES;
    if (start === this.#bytes.length) {
      this.#bytes = new Uint8Array(this.#bytes.buffer.transfer(2 * start + SUMMARY_BYTES));
      this.#terms = new Int8Array(this.#bytes.buffer);
    }
    this.#bytes.set(summary, start);
    this.#changed.add(id);
  }

  delete(id: number): void {
    this.#changed.add(id);
    const move = this.#slots.remove(id);
    if (move)
      this.#bytes.copyWithin(move.to * SUMMARY_BYTES, move.from * SUMMARY_BYTES, (move.from + 1) * SUMMARY_BYTES);
  }

  /** The photos that have come, gone or changed since the last call. */
  takeChanged(): Set<number> {
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  #startOf(id: number): number {
    return this.#slots.slotOf(id) * SUMMARY_BYTES;
  }

  traits(id: number): Traits {
    return readTraits(this.#bytes, this.#startOf(id));
  }

  /** The sets among these photos whose thumbnails have the same pixels, each in the order of its ids. */
  samePixels(ids: number[]): number[][] {
    const view = new DataView(this.#bytes.buffer);
    // A checksum alone would coincide once in a large library, so 16 bits of the key join it.
    const signatures = Float64Array.from(
      ids,
      (id) => view.getUint32(this.#startOf(id) + CHECKSUM_AT) * 2 ** 16 + view.getUint16(this.#startOf(id) + 2),
    );
    const repeated = new Set(signatures.toSorted().filter((signature, at, all) => signature === all[at + 1]));
    const sets = new Map(Array.from(repeated, (signature) => [signature, [] as number[]]));
    if (sets.size > 0) for (let at = 0; at < ids.length; at++) sets.get(signatures[at])?.push(ids[at]);
    return Array.from(sets.values(), (set) => set.sort((a, b) => a - b));
  }

  /** Writes the photo's key at `start`, weighted towards its steadier terms, and with `raise` added to each. */
  copyWeightedKey(id: number, target: Uint8Array, start: number, raise: number): void {
    const [terms, from] = [this.#terms, this.#startOf(id)];
    let energy = 1e-3;
    for (let term = 0; term < KEY_LENGTH; term++) energy += (terms[from + term] * WEIGHTS[term]) ** 2;
    const scale = KEY_NORM / Math.sqrt(energy);
    for (let term = 0; term < KEY_LENGTH; term++) {
      const rounded = (terms[from + term] * WEIGHTS[term] * scale + KEY_NORM + 0.5) | 0;
      target[start + term] = Math.max(-MAX_TERM, Math.min(MAX_TERM, rounded - KEY_NORM)) + raise;
    }
  }

  /** The correlation of two photos' keys, with the first in another orientation. */
  likeness(first: number, second: number, orientation = 0): number {
    const [terms, a, b] = [this.#terms, this.#startOf(first), this.#startOf(second)];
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
