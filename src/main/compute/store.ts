import type { Rows } from './rows.ts';

/** Takes one kind of descriptor, and is kept in step with the library. */
export interface DescriptorSink {
  /** Adds or replaces a photo's descriptor. `bytes` may be unaligned, and last only for the call. */
  set(photoId: number, bytes: Uint8Array): void;
  delete(photoId: number): void;
}

/** One kind of descriptor for every photo, in memory. */
export interface DescriptorStore extends DescriptorSink {
  readonly rows: Rows;
  /** The memory that it holds for each photo besides its row. */
  readonly extraBytesPerPhoto?: number;
}
