import type { Kernel } from './kernel.ts';
import type { Scope } from './scope.ts';
import { Slots } from './slots.ts';

/** Rows start on a multiple of this, so that a kernel can tell a row from any address in its first part. */
const ALIGNMENT = 256;
/** Vector loads run a little past the last row. */
const SLACK = 64;
const GROWTH = 1024;

/** One row of bytes for each photo, side by side in a kernel's memory. */
export class Rows<Exports extends { readonly memory: WebAssembly.Memory }> {
  readonly slots = new Slots();
  readonly kernel: Kernel<Exports>;
  readonly stride: number;
  readonly base: number;
  #capacity = 0;

  constructor(kernel: Kernel<Exports>, stride: number) {
    this.kernel = kernel;
    this.stride = stride;
    this.base = Math.ceil(kernel.allocate(ALIGNMENT) / ALIGNMENT) * ALIGNMENT;
  }

  addressOf(id: number): number {
    return this.base + this.slots.slotOf(id) * this.stride;
  }

  idAt(address: number): number {
    return this.slots.ids[((address >>> 0) - this.base) / this.stride];
  }

  /** The photo's row, valid until the kernel's memory next grows. */
  row(id: number): Uint8Array {
    return this.kernel.bytes(this.addressOf(id), this.stride);
  }

  /** As `row`, making room for a new photo. */
  add(id: number): Uint8Array {
    if (this.slots.add(id) >= this.#capacity) {
      this.#capacity += GROWTH;
      this.kernel.releaseFrom(this.base);
      this.kernel.allocate(this.#capacity * this.stride + SLACK);
    }
    return this.row(id);
  }

  delete(id: number): void {
    const moved = this.slots.remove(id);
    if (!moved) return;
    const from = moved.from * this.stride;
    this.kernel.bytes(this.base, from + this.stride).copyWithin(moved.to * this.stride, from);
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

  /** Runs `work`, and frees what it has allocated in the kernel. */
  withScratch<Value>(work: () => Value): Value {
    const start = this.kernel.allocate(0);
    try {
      return work();
    } finally {
      this.kernel.releaseFrom(start);
    }
  }

  /** Copies the addresses of these photos' rows to scratch memory. */
  list(ids: Int32Array): number {
    const address = this.kernel.allocate(ids.length * 4);
    const addresses = this.kernel.ints(address, ids.length);
    for (let index = 0; index < ids.length; index++) addresses[index] = this.addressOf(ids[index]);
    return address;
  }

  /** Copies bytes to scratch memory. */
  put(bytes: Uint8Array): number {
    const address = this.kernel.allocate(bytes.length);
    this.kernel.bytes(address, bytes.length).set(bytes);
    return address;
  }
}
