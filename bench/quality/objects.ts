import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Match, Rect } from '../../src/shared/contract/query.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { area, intersection, intersectionOverUnion, WHOLE } from '../../src/shared/regions.ts';
import type { Bench } from '../common/bench.ts';
import { mean, median, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { cutOut } from '../common/regions.ts';

export const about = 'How well a box round an object finds it in other photos (the folder needs a boxes.json)';
export const onlyByName = true;

/** By file name. */
type Boxes = Record<string, { boxes: { label: string; rect: Rect }[] } | undefined>;

const TOP = 10;

export async function run({ folder, seed, features = 'learned', queries = 300 }: Bench): Promise<void> {
  const annotations: Boxes = JSON.parse(readFileSync(join(folder, 'boxes.json'), 'utf8'));
  await using library = await indexedLibrary(folder, features);
  const { engine, photos } = library;
  const boxesIn = new Map(photos.map(({ id, name }) => [id, annotations[name]?.boxes ?? []]));
  const shown = (id: number, label: string) => boxesIn.get(id)?.filter((box) => box.label === label) ?? [];
  const isCommon = (label: string) => photos.filter(({ id }) => shown(id, label).length > 0).length > TOP;
  const eligible = photos
    .flatMap(
      (photo) => boxesIn.get(photo.id)?.map((box) => ({ photo, ...box, rect: intersection(box.rect, WHOLE) })) ?? [],
    )
    .filter(({ label, rect }) => label !== 'person' && area(rect) >= 0.03 && area(rect) <= 0.25 && isCommon(label));
  const boxes = sample(eligible, queries, seededRandom(seed));

  const top = TOP + 1;
  const searches: Record<string, (box: (typeof boxes)[number]) => Promise<{ matches: Match[] }>> = {
    'The whole photo': ({ photo }) =>
      engine.call('search.examples', { query: { like: [{ source: { photoId: photo.id } }], features }, top }),
    'The box, anywhere': ({ photo, rect }) =>
      engine.call('search.pattern', {
        query: { source: { photoId: photo.id }, region: { rect }, anywhere: true, features },
        top,
      }),
    'The box, cut out and dropped in': async ({ photo, rect }) => {
      const base64 = (await cutOut(photo, rect).png().toBuffer()).toString('base64');
      const { source } = await engine.call('pictures.import', { file: { name: 'box.png', base64 } });
      return engine.call('search.subimage', { query: { source, features }, top });
    },
  };

  const rows: { Query: string; 'P@10': number; 'Median overlap of the outline'?: number }[] = [];
  for (const [Query, search] of Object.entries(searches)) {
    const [precisions, overlaps]: number[][] = [[], []];
    for (const box of boxes) {
      const others = (await search(box)).matches.filter(({ id }) => id !== box.photo.id).slice(0, TOP);
      const right = others.filter(({ id }) => shown(id, box.label).length > 0);
      precisions.push(right.length / TOP);
      for (const { id, rect } of right) {
        if (rect)
          overlaps.push(Math.max(...shown(id, box.label).map((object) => intersectionOverUnion(object.rect, rect))));
      }
    }
    const outline = overlaps.length > 0 ? median(overlaps) : undefined;
    rows.push({ Query, 'P@10': mean(precisions), 'Median overlap of the outline': outline });
  }
  printTable(
    `${boxes.length} boxes among ${photos.length} photos, with ${features} features`,
    rows.map((row) => ({ ...row, 'Against the whole photo': row['P@10'] / rows[0]['P@10'] })),
  );
}
