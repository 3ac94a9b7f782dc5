import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withCloseOutlines } from '../../src/main/hosts/cli/outlines.ts';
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
  const boxQuery = ({ photo, rect }: (typeof boxes)[number]) => ({
    source: { photoId: photo.id },
    region: { rect },
    anywhere: true,
    features,
  });
  // Settings were chosen on every second class, in the order of their names.
  const classes = [...new Set(eligible.map(({ label }) => label))].sort();
  const isUnseen = ({ label }: { label: string }) => classes.indexOf(label) % 2 === 1;
  const searches: Record<string, (box: (typeof boxes)[number]) => Promise<{ matches: Match[] }>> = {
    'The whole photo': ({ photo }) =>
      engine.call('search.examples', { query: { like: [{ source: { photoId: photo.id } }], features }, top }),
    'The box, anywhere': (box) => engine.call('search.pattern', { query: boxQuery(box), top }),
    'The box, anywhere, with the closer look': async (box) =>
      withCloseOutlines(engine, boxQuery(box), await engine.call('search.pattern', { query: boxQuery(box), top })),
    'The box, cut out and dropped in': async ({ photo, rect }) => {
      const base64 = (await cutOut(photo, rect).png().toBuffer()).toString('base64');
      const { source } = await engine.call('pictures.import', { file: { name: 'box.png', base64 } });
      return engine.call('search.subimage', { query: { source, features }, top });
    },
  };

  const rows = [];
  for (const [Query, search] of Object.entries(searches)) {
    const scores = [];
    for (const box of boxes) {
      const others = (await search(box)).matches.filter(({ id }) => id !== box.photo.id).slice(0, TOP);
      const right = others.filter(({ id }) => shown(id, box.label).length > 0);
      const overlaps = right.flatMap(({ id, rect }) =>
        rect ? Math.max(...shown(id, box.label).map((object) => intersectionOverUnion(object.rect, rect))) : [],
      );
      scores.push({ label: box.label, precision: right.length / TOP, overlaps });
    }
    for (const [Classes, some] of Object.entries({ All: scores, Unseen: scores.filter(isUnseen) })) {
      const overlaps = some.flatMap((score) => score.overlaps);
      rows.push({
        Query,
        Classes,
        'P@10': mean(some.map(({ precision }) => precision)),
        'Median overlap of the outline': overlaps.length > 0 ? median(overlaps) : undefined,
      });
    }
  }
  printTable(`${boxes.length} boxes among ${photos.length} photos, with ${features} features`, rows);
}
