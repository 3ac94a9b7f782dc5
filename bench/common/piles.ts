import { sumOf } from '../../src/main/compute/groups.ts';

/** The commonest label, and how many have it. */
export function majorityOf(labels: string[]): { label: string; count: number } {
  const groups = [...Map.groupBy(labels, (label) => label).values()].sort((a, b) => b.length - a.length);
  return { label: groups[0][0], count: groups[0].length };
}

/** For the photos of some classes, given all photos and all piles as labels. A pile belongs to its majority. */
export function scorePiles(photos: string[], piles: string[][], classes: string[]) {
  const isScored = (label: string) => classes.includes(label);
  const piled = piles.flat().filter(isScored).length;
  const own = piles.map(majorityOf).filter(({ label }) => isScored(label));
  return {
    Piled: piled / photos.filter(isScored).length,
    'With their majority': sumOf(own.map(({ count }) => count)) / piled,
    'Piles a class': own.length / classes.length,
  };
}
