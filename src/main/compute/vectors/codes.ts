// Codes are short stand-ins for a store's rows. A scan of them picks the few photos that are measured exactly.
import type { vectorsKernel } from './generated/vectors.ts';
import type { Probe, Spread } from './probe.ts';

export type VectorsKernel = ReturnType<typeof vectorsKernel>;

/** The slots in a scope: a bit for each, in whole vectors of 128. */
export interface Coverage {
  masks: Int32Array;
  count: number;
}

/** The nearest photos that have been measured so far: the addresses of their slots and distances, and the worst of those. */
export interface Kept {
  slots: number;
  distances: number;
  count: number;
  worst: number;
}

/** Lists, after the kept slots, others that may belong among them and were not listed before. Returns how many. */
export type Candidates = (kept: Kept) => number;

export interface Codes {
  readonly bytesPerRow: number;
  /** Photos are encoded in blocks of so many. */
  readonly blockSize: number;
  /** A scan looks for at least so many photos, however few are wanted. */
  readonly leastRank: number;
  /** Follows the library's spread, and returns a function that encodes a block: all of it, or what that has outdated. */
  fit(spread: Spread): (block: number, isStale: boolean) => void;
  /** Scans for the nearest `rank`. Like `fit`, it allocates scratch memory. */
  scan(probe: Probe, coverage: Coverage, rank: number): Candidates;
}
