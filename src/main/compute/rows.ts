import type { Kernel, WithMemory } from './kernel.ts';
import type { Scope } from './scope.ts';
import { SLACK } from './scratch.ts';
import { Slots } from './slots.ts';

/** Rows start on a multiple of this, so that a kernel can tell a row from any address in its first part. */
const ALIGNMENT = 256;
/** Memory grows by chunks of 4,096 rows, as `simd/chunks.as.ts` expects. Rows keep their addresses as it does. */
const CHUNK_BITS = 12;

/** The row store: one row of bytes for each photo, in a kernel's memory. Every store of descriptors is built on it. */
export class Rows<Exports extends WithMemory = WithMemory> {
  readonly slots = new Slots();
  readonly kernel: Kernel<Exports>;
  readonly stride: number;
  readonly base: number;
  readonly #headerBytes: number;
  #chunks = 0;

  /**
   * Takes the rest of the kernel's memory. Each chunk starts with `codeBytes` for each of its rows, which the owner
   * fills. Without them, all rows are contiguous.
   */
  constructor(kernel: Kernel<Exports>, stride: number, codeBytes = 0) {
    this.kernel = kernel;
    this.stride = stride;
    this.base = Math.ceil(kernel.allocate(ALIGNMENT) / ALIGNMENT) * ALIGNMENT;
    this.#headerBytes = codeBytes << CHUNK_BITS;
  }

  get capacity(): number {
    return this.#chunks << CHUNK_BITS;
  }

  /** With its codes. */
  get bytesPerRow(): number {
    return this.stride + (this.#headerBytes >> CHUNK_BITS);
  }

  addressOf(id: number): number {
    return this.#addressAt(this.slots.slotOf(id));
  }

  #addressAt(slot: number): number {
    return this.base + slot * this.stride + ((slot >> CHUNK_BITS) + 1) * this.#headerBytes;
  }

  /** For contiguous rows only. */
  idAt(address: number): number {
    return this.slots.ids[((address >>> 0) - this.base) / this.stride];
  }

  /** The photo's row, valid until the kernel's memory next grows. */
  row(id: number): Uint8Array {
    return this.kernel.bytes(this.addressOf(id), this.stride);
  }

  /** Adds or replaces the photo's row, and returns its slot. */
  set(id: number, bytes: Uint8Array): number {
    if (bytes.length > this.stride) throw new RangeError('A descriptor is longer than its store’s rows.');
    const slot = this.slots.add(id);
    if (slot === this.capacity) {
      this.#chunks++;
      this.kernel.releaseFrom(this.base);
      this.kernel.allocate(this.capacity * this.stride + this.#chunks * this.#headerBytes + SLACK);
    }
    this.kernel.memory.set(bytes, this.#addressAt(slot));
    return slot;
  }

  /** The last row fills the gap. Returns the slot that it has moved to, if it has. */
  delete(id: number): number | undefined {
    const move = this.slots.remove(id);
    if (!move || move.from === move.to) return undefined;
    const from = this.#addressAt(move.from);
    this.kernel.memory.copyWithin(this.#addressAt(move.to), from, from + this.stride);
    return move.to;
  }

  /** The photos in scope, in the order of their rows. */
  within(scope: Scope, except: readonly number[] = []): Int32Array {
    const { ids, count } = this.slots;
    const allowed = scope.allowed.slice();
    for (const id of except) allowed[id] = 0;
    const found = new Int32Array(count);
    let length = 0;
    for (let slot = 0; slot < count; slot++) {
      if (ids[slot] < allowed.length && allowed[ids[slot]]) found[length++] = ids[slot];
    }
    return found.subarray(0, length);
  }

  /** Copies the addresses of these photos' rows to scratch memory. */
  list(ids: Int32Array): number {
    const address = this.kernel.allocate(ids.length * 4);
    const addresses = this.kernel.ints(address, ids.length);
    for (let index = 0; index < ids.length; index++) addresses[index] = this.addressOf(ids[index]);
    return address;
  }
}
