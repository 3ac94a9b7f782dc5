import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rect } from '../../src/shared/contract/query.ts';
import { type Random, sample, seededRandom } from '../../src/shared/random.ts';
import { intersection, WHOLE } from '../../src/shared/regions.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary, type LabelledPhoto } from '../common/libraries.ts';
import { anywhere, between, withPasted } from '../common/regions.ts';

export const about = 'How often two parts on a canvas find the one photo that holds both as placed';

/** Which part lies at each of the two places. The first photo is the right one. */
const ARRANGEMENTS = [[0, 1], [1, 0], [0], [undefined, 1]];
/** By how much the places in the query are off, as a fraction of the photo. Their sizes are off by twice that share. */
const ERRORS = [0, 0.05, 0.1];

/** Two parts of 25 to 45% a side, one in each half of the photo: left and right, or top and bottom. */
function planOf(photos: LabelledPhoto[], random: Random) {
  const [first, second, ...hosts] = sample(photos, 2 + ARRANGEMENTS.length, random);
  const [across, along] = [0, 1].map(() => between(random, 0.25, 0.45));
  const isStacked = random() < 0.5;
  const parts = [first, second].map((donor, half) => {
    const [start, other] = [between(random, half / 2, (half + 1) / 2 - across), between(random, 0, 1 - along)];
    const at: Rect = isStacked ? [other, start, along, across] : [start, other, across, along];
    return { donor, cut: anywhere(at[2], at[3], random), at };
  });
  return { parts, hosts };
}

function misplaced([x, y, width, height]: Rect, error: number, random: Random): Rect {
  const [dx, dy, growth] = [0, 1, 2].map(() => between(random, -error, error));
  const [wider, taller] = [2 * growth * width, 2 * growth * height];
  return intersection([x + dx - wider / 2, y + dy - taller / 2, width + wider, height + taller], WHOLE);
}

export async function run({ folder, seed, features, queries = 100 }: Bench): Promise<void> {
  await using plain = await indexedLibrary(folder, features);
  const random = seededRandom(seed);
  const plans = Array.from({ length: queries }, () => planOf(plain.photos, random));
  const pasted = cacheFolder('parts', folder, seed, queries);
  const pathOf = (query: number, host: number) => join(pasted, `${query}-${host}.jpg`);
  mkdirSync(pasted, { recursive: true });
  for (const [query, { parts, hosts }] of plans.entries()) {
    for (const [host, arrangement] of ARRANGEMENTS.entries()) {
      const tiles = arrangement.flatMap((part, place) =>
        part === undefined ? [] : { ...parts[part], at: parts[place].at },
      );
      if (!existsSync(pathOf(query, host))) writeFileSync(pathOf(query, host), await withPasted(hosts[host], tiles));
    }
  }

  await using library = await indexedLibrary([folder, pasted], features);
  const idOf = new Map(library.photos.map(({ path, id }) => [path, id]));
  const rows = [];
  for (const error of ERRORS) {
    const found = [];
    for (const [query, plan] of plans.entries()) {
      const parts = plan.parts.map(({ donor, cut, at }) => ({
        source: { photoId: idOf.get(donor.path) as number },
        rect: cut,
        at: misplaced(at, error, random),
      }));
      const { matches, good } = await library.engine.call('search.canvas', { query: { parts, features }, top: 20 });
      const ranks = ARRANGEMENTS.map((_, host) => matches.findIndex(({ id }) => id === idOf.get(pathOf(query, host))));
      found.push({ isFirst: ranks[0] === 0, areGood: ranks.map((rank) => rank >= 0 && rank < good) });
    }
    rows.push({
      'Placed wrongly by up to': error,
      First: mean(found.map(({ isFirst }) => Number(isFirst))),
      'Above the divider': mean(found.map(({ areGood }) => Number(areGood[0]))),
      'Decoys above it': mean(found.flatMap(({ areGood }) => areGood.slice(1).map(Number))),
    });
  }
  printTable(`Two parts, sought among ${library.photos.length} photos`, rows);
}
