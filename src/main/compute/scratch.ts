import type { Kernel } from './kernel.ts';

/** Vector loads and stores run a little past the end of their data. */
const SLACK = 64;

type AnyKernel = Kernel<{ readonly memory: WebAssembly.Memory }>;

/** Runs pieces of work on one lazily made kernel, and takes back the memory that each allocated. */
export function scratchKernel<Made extends AnyKernel>(make: () => Made) {
  let kernel: Made | undefined;
  return <Result>(work: (kernel: Made) => Result): Result => {
    kernel ??= make();
    const start = kernel.allocate(0);
    try {
      return work(kernel);
    } finally {
      kernel.releaseFrom(start);
    }
  };
}

/** Copies an array into a kernel, and returns its address. */
export function copyIn(kernel: AnyKernel, values: ArrayBufferView): number {
  const address = kernel.allocate(values.byteLength + SLACK);
  kernel.bytes(address, values.byteLength).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  return address;
}

export function allocateZeros(kernel: AnyKernel, bytes: number): number {
  const address = kernel.allocate(bytes + SLACK);
  kernel.bytes(address, bytes).fill(0);
  return address;
}
