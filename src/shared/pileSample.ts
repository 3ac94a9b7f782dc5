const SAMPLE_SIZE = 12;

/** A few photos that stand for a pile, spread evenly from the most typical to the least. */
export function sampleOfPile(ids: readonly number[]): number[] {
  const size = Math.min(SAMPLE_SIZE, ids.length);
  return Array.from({ length: size }, (_, index) => ids[Math.floor((index * ids.length) / size)]);
}
