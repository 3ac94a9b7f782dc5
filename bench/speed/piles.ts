import { monitorEventLoopDelay } from 'node:perf_hooks';
import { averageLinkage } from '../../src/main/compute/clustering/averageLinkage.ts';
import type { Bench } from '../common/bench.ts';
import { clusteredVectors } from '../common/clusteredVectors.ts';
import { millisecondsOf, printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'Piles in a large untagged library, and average linkage alone on generated faces';

/** Up to two fifths of another photo, so that the copies of one photo are not all alike. */
const mix: Perturb = (bytes, random, other) => {
  const share = 0.4 * random();
  return bytes.map((own, at) => Math.round(own + share * (other[at] - own)));
};

/** A quarter are strangers, a quarter are of 20 people, and the others are of people with eight faces each. */
const personOf = (face: number) => [-1 - face, face % 80, 80 + (face >> 4), 80 + (face >> 4)][face % 4];

async function timed(work: () => Promise<unknown[]>) {
  const delay = monitorEventLoopDelay();
  delay.enable();
  let groups = 0;
  const ms = await millisecondsOf(async () => {
    groups = (await work()).length;
  });
  delay.disable();
  return { Groups: groups, Seconds: ms / 1000, 'Longest wait of other calls, ms': delay.max / 1e6 };
}

export async function run({ folder, seed, sizes, features }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, features);
  const kinds = { print: (bytes: Uint8Array) => bytes, classic: mix, ...(features === 'learned' && { subject: mix }) };
  const rows = [];
  for (const size of sizes) {
    await using large = largeLibrary(source, { size, seed, kinds });
    const piles = async () => (await large.engine.call('piles.find', {})).piles;
    rows.push({ Work: `Piles, ${features ?? 'classic'}`, Rows: size, ...(await timed(piles)) });

    const people = Array.from({ length: size }, (_, face) => personOf(face));
    const faces = clusteredVectors(people, 128, 0.65, seed);
    const link = () => averageLinkage({ count: size, vectorOf: (row) => faces[row], maxDistance: 0.55 });
    rows.push({ Work: `Linkage of ${new Set(people).size} people`, Rows: size, ...(await timed(link)) });
  }
  printTable('Grouping', rows);
}
