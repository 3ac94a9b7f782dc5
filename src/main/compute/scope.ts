/** The photos that a search may return. It is shared between searches, so nobody writes to it. */
export interface Scope {
  /** 1 at the id of each such photo. Ids past its end are out of scope. */
  readonly allowed: Uint8Array;
  readonly count: number;
}

/** An in-memory store of one kind of descriptor, which the engine keeps in step with the library. */
export interface DescriptorSink {
  /** Adds or replaces a photo's descriptor. `bytes` may be unaligned. */
  set(photoId: number, bytes: Uint8Array): void;
  delete(photoId: number): void;
}
