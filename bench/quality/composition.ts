import type { Rect } from '../../src/shared/contract/query.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { area, intersection } from '../../src/shared/regions.ts';
import type { Bench } from '../common/bench.ts';
import { objectBoxes } from '../common/boxes.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about =
  'How well two objects from other photos find a photo with their like (the folder needs a boxes.json)';
export const onlyByName = true;

const overlap = (a: Rect, b: Rect) => area(intersection(a, b)) / Math.min(area(a), area(b));

export async function run({ folder, seed, queries = 150 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, 'learned');
  const random = seededRandom(seed);
  const { all, shown } = objectBoxes(folder, library.photos);
  const boxes = all
    .filter(({ rect }) => area(rect) >= 0.04 && area(rect) <= 0.5)
    .map(({ photo, label, rect }) => ({ id: photo.id, label, rect }));
  // Two kinds of object that lie apart in one photo, each with a stand-in from another.
  const pairs = [...Map.groupBy(boxes, ({ id }) => id).values()].flatMap((own) => {
    const apart = own.flatMap((a) =>
      own.filter((b) => a.label < b.label && overlap(a.rect, b.rect) < 0.3).map((b) => [a, b]),
    );
    return sample(apart, 1, random)
      .map((pair) =>
        pair.flatMap((target) => {
          const others = boxes.filter(({ id, label }) => id !== target.id && label === target.label);
          return sample(others, 1, random).map((donor) => ({ target, donor }));
        }),
      )
      .filter(({ length }) => length === 2);
  });
  const chosen = sample(pairs, queries, random);

  const rows = [];
  for (const [features, isSwapped] of [
    ['classic', false],
    ['learned', false],
    ['learned', true],
  ] as const) {
    const [ranks, precisions]: number[][] = [[], []];
    for (const pair of chosen) {
      const parts = pair.map(({ donor }, index) => ({
        source: { photoId: donor.id },
        rect: donor.rect,
        at: pair[isSwapped ? 1 - index : index].target.rect,
      }));
      const { matches, good } = await library.engine.call('search.canvas', { query: { parts, features }, top: 50 });
      ranks.push(matches.findIndex(({ id }) => id === pair[0].target.id));
      const hasBoth = (id: number) => pair.every(({ target }) => shown(id, target.label).length > 0);
      precisions.push(...matches.slice(0, good).map(({ id }) => Number(hasBoth(id))));
    }
    rows.push({
      Features: features,
      Places: isSwapped ? 'Swapped' : 'Right',
      First: mean(ranks.map((rank) => Number(rank === 0))),
      'In the first 10': mean(ranks.map((rank) => Number(rank >= 0 && rank < 10))),
      'Good matches': precisions.length,
      'Of those, with both': precisions.length > 0 ? mean(precisions) : undefined,
    });
  }
  printTable(`${chosen.length} pairs of objects among ${library.photos.length} photos`, rows);
}
