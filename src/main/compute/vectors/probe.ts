import type { Neighbour } from '../nearest.ts';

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

/** The `count` nearest, in the order of `byDistance`. No distance may be negative. */
export function nearestOf(ids: ArrayLike<number>, distances: ArrayLike<number>, count: number): Neighbour[] {
  const keys = new BigUint64Array(ids.length);
  const [lowWords, highWords] = [new Uint32Array(keys.buffer), new Float32Array(keys.buffer)];
  for (let index = 0; index < ids.length; index++) {
    lowWords[2 * index] = ids[index];
    highWords[2 * index + 1] = distances[index];
  }
  return nearestOfKeys(keys, count);
}

/** Each key is an id under a distance. Such floats order as their bits do, so one native sort orders by both. */
export function nearestOfKeys(keys: BigUint64Array, count: number): Neighbour[] {
  const { buffer, byteOffset, length } = keys.sort();
  const ids = new Uint32Array(buffer, byteOffset, 2 * length);
  const distances = new Float32Array(buffer, byteOffset, 2 * length);
  const nearest: Neighbour[] = [];
  for (let at = 0, end = 2 * Math.min(count, length); at < end; at += 2)
    nearest.push({ id: ids[at], distance: distances[at + 1] });
  return nearest;
}
