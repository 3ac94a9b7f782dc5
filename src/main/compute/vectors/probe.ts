/** A distance to scan for: Σ weight × |value - query|^power. A feature whose weight is 0 is not scanned. */
export interface Probe {
  query: Float32Array;
  weights: Float32Array;
  power: 1 | 2;
}

/** Each feature's mean and standard deviation over the library. */
export interface Spread {
  means: Float32Array;
  deviations: Float32Array;
}

/** The kernels take features eight at a time. */
export const padded = (length: number) => 8 * Math.ceil(length / 8);
