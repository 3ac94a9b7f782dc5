import type { Kernel, WithMemory } from './kernel.ts';

/** Vector loads and stores run a little past the end of their data. */
export const SLACK = 64;

type AnyKernel = Kernel<WithMemory>;

/** Runs `work`, and frees what it has allocated in the kernel. */
export function withScratch<Made extends AnyKernel, Result>(kernel: Made, work: (kernel: Made) => Result): Result {
  const start = kernel.allocate(0);
  try {
    return work(kernel);
  } finally {
    kernel.releaseFrom(start);
  }
}

/** `withScratch` on one kernel that is made on first use. */
export function scratchKernel<Made extends AnyKernel>(make: () => Made) {
  let kernel: Made | undefined;
  return <Result>(work: (kernel: Made) => Result): Result => {
    kernel ??= make();
    return withScratch(kernel, work);
  };
}

/** Copies an array into a kernel, and returns its address. */
export function copyIn(kernel: AnyKernel, values: ArrayBufferView): number {
  const address = kernel.allocate(values.byteLength + SLACK);
  kernel.memory.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
  return address;
}

export function allocateZeros(kernel: AnyKernel, bytes: number): number {
  const address = kernel.allocate(bytes + SLACK);
  kernel.memory.fill(0, address, address + bytes);
  return address;
}
