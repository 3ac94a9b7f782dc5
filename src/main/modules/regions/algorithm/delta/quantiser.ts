export const RANGES = 16;
const VALUES = 256;

/** A 4-bit quantiser: cuts each byte of a row into sixteen ranges, which are narrow where a sample of rows is dense. */
export class Quantiser {
  /** At `256 * index + value`, the range that the value lies in. */
  readonly codes: Uint8Array;
  /** At `16 * index + range`: its least and greatest value, and its share of the sample. */
  readonly #lows: Uint8Array;
  readonly #highs: Uint8Array;
  readonly shares: Float32Array;

  constructor(length: number, sample: readonly Uint8Array[]) {
    this.codes = new Uint8Array(length * VALUES);
    this.#lows = new Uint8Array(length * RANGES).fill(VALUES - 1);
    this.#highs = new Uint8Array(length * RANGES);
    this.shares = new Float32Array(length * RANGES);
    const counts = new Int32Array(VALUES);
    for (let index = 0; index < length; index++) {
      counts.fill(0);
      for (const row of sample) counts[row[index]]++;
      this.#cut(index, counts, sample.length);
    }
  }

  /** Equal shares of the square root of the density give the least mean quantisation error. */
  #cut(index: number, counts: Int32Array, size: number): void {
    let total = 1e-9;
    for (let value = 0; value < VALUES; value++) total += Math.sqrt(counts[value]);
    for (let value = 0, below = 0; value < VALUES; below += Math.sqrt(counts[value++])) {
      const code = Math.min(RANGES - 1, Math.floor((RANGES * below) / total));
      const range = index * RANGES + code;
      this.codes[index * VALUES + value] = code;
      this.#lows[range] = Math.min(this.#lows[range], value);
      this.#highs[range] = value;
      this.shares[range] += counts[value] / size;
    }
  }

  /** How far a value lies outside a range. */
  gap(range: number, value: number): number {
    return Math.max(0, this.#lows[range] - value, value - this.#highs[range]);
  }
}
