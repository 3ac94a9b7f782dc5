import { sumOf } from '../../src/main/compute/groups.ts';
import { toHex, toRgb } from '../../src/shared/colours.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { randomColour, SAMPLE_SIDE, samplePixels } from '../common/canvas.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'How much of a colour its first ten results have, against the best ten possible';

/** In 8-bit RGB. */
const NEAR = 70;
/** A photo with less of the colour than this should not lie above the divider. */
const TRACE = 0.1;

function shareNear(pixels: Uint8Array, colour: string): number {
  const [red, green, blue] = toRgb(colour);
  let near = 0;
  for (let at = 0; at < pixels.length; at += 3) {
    if ((pixels[at] - red) ** 2 + (pixels[at + 1] - green) ** 2 + (pixels[at + 2] - blue) ** 2 <= NEAR ** 2) near++;
  }
  return near / SAMPLE_SIDE ** 2;
}

export async function run({ folder, seed, features, queries = 40 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const pixels = new Map<number, Uint8Array>();
  for (const { id, path } of library.photos) pixels.set(id, await samplePixels(path));
  const random = seededRandom(seed);
  const sets = {
    'Anywhere in sRGB': Array.from({ length: queries }, () => randomColour(random)),
    'A pixel of a photo': sample([...pixels.values()], queries, random).map((rgb) => {
      const at = 3 * Math.floor(random() * SAMPLE_SIDE ** 2);
      return toHex([rgb[at], rgb[at + 1], rgb[at + 2]]);
    }),
  };
  const rows = [];
  for (const [name, colours] of Object.entries(sets)) {
    const [scores, goodShares]: number[][] = [[], []];
    for (const colour of colours) {
      const shares = new Map([...pixels].map(([id, rgb]) => [id, shareNear(rgb, colour)]));
      const { matches, good } = await library.engine.call('search.colour', { query: { colours: [{ colour }] } });
      const found = matches.map(({ id }) => shares.get(id) ?? 0);
      const best = sumOf([...shares.values()].sort((a, b) => b - a).slice(0, 10));
      if (best > 0) scores.push(sumOf(found.slice(0, 10)) / best);
      goodShares.push(...found.slice(0, good));
    }
    rows.push({
      Colours: name,
      Count: scores.length,
      'Against the best ten': mean(scores),
      'Good matches with a tenth or more': mean(goodShares.map((share) => Number(share >= TRACE))),
    });
  }
  printTable(`One colour, sought among ${library.photos.length} photos`, rows);
}
