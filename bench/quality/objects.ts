import { withCloseOutlines } from '../../src/main/hosts/cli/outlines.ts';
import type { Match } from '../../src/shared/contract/query.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { intersectionOverUnion } from '../../src/shared/regions.ts';
import type { Bench } from '../common/bench.ts';
import { objectBoxes } from '../common/boxes.ts';
import { mean, median, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { cutOut } from '../common/regions.ts';

export const about = 'How well a box round an object finds it in other photos (the folder needs a boxes.json)';
export const onlyByName = true;

const TOP = 10;

export async function run({ folder, seed, features = 'learned', queries = 300 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const { engine, photos } = library;
  const { eligible, shown, isUnseen } = objectBoxes(folder, photos);
  const boxes = sample(eligible, queries, seededRandom(seed));

  const top = TOP + 1;
  const boxQuery = ({ photo, rect }: (typeof boxes)[number]) => ({
    source: { photoId: photo.id },
    region: { rect },
    anywhere: true,
    features,
  });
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
