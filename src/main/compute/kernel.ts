const PAGE_BYTES = 65_536;
/** The compiler keeps a kernel's constants at the start of its memory. */
const FIRST_FREE_BYTE = PAGE_BYTES;
const CACHE_LINE = 64;

export interface WithMemory {
  readonly memory: WebAssembly.Memory;
}

/** One instance of a compiled SIMD module, with a memory of its own that the caller lays out. */
export class Kernel<Exports extends WithMemory> {
  readonly exports: Exports;
  #top = FIRST_FREE_BYTE;
  /** Kept, since asking the memory for it takes longer than making a view. */
  #buffer: ArrayBuffer;

  #memory: Uint8Array;

  constructor(exports: Exports) {
    this.exports = exports;
    this.#buffer = exports.memory.buffer;
    this.#memory = new Uint8Array(this.#buffer);
  }

  /** A view of the whole memory, valid until it next grows. */
  get memory(): Uint8Array {
    return this.#memory;
  }

  /** Returns the address of `bytes` more bytes. Memory may grow, which empties every earlier view of it. */
  allocate(bytes: number): number {
    const address = this.#top;
    this.#top += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    if (this.#top > this.#buffer.byteLength) {
      this.exports.memory.grow(Math.ceil((this.#top - this.#buffer.byteLength) / PAGE_BYTES));
      this.#buffer = this.exports.memory.buffer;
      this.#memory = new Uint8Array(this.#buffer);
    }
    return address;
  }

  /** Frees the allocation at `address` and every later one, without clearing them. For temporary memory, use `withScratch`. */
  releaseFrom(address: number): void {
    this.#top = address;
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#buffer, address, length);
  }

  ints(address: number, length: number): Int32Array {
    return new Int32Array(this.#buffer, address, length);
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.#buffer, address, length);
  }
}

/**
 * Returns a maker of instances. The module is compiled when the first is made.
 * @public The generated kernels call it, and Knip does not read those.
 */
export function defineKernel<Exports extends WithMemory>(base64: string): () => Kernel<Exports> {
  let module: WebAssembly.Module | undefined;
  return () => {
    module ??= new WebAssembly.Module(Buffer.from(base64, 'base64'));
    return new Kernel(new WebAssembly.Instance(module).exports as unknown as Exports);
  };
}
