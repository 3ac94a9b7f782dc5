import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rect } from '../../src/shared/contract/query.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { area, intersection, WHOLE } from '../../src/shared/regions.ts';
import type { Bench } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { ANSWERED, teachTag } from '../common/teaching.ts';

export const about = 'A tag that is taught by one box, on a folder with a boxes.json';
export const onlyByName = true;

const MIN_PHOTOS = 11;
const ROUNDS = [0, 1, 2];

export async function run({ folder, seed, features = 'classic', queries = 60 }: Bench): Promise<void> {
  const annotations: Record<string, { boxes: { label: string; rect: Rect }[] }> = JSON.parse(
    readFileSync(join(folder, 'boxes.json'), 'utf8'),
  );
  await using library = await indexedLibrary(folder, features);
  const boxes = library.photos.flatMap(({ id, name }) =>
    (annotations[name]?.boxes ?? []).map(({ label, rect }) => ({ id, label, rect: intersection(rect, WHOLE) })),
  );
  const byLabel = Map.groupBy(boxes, ({ label }) => label);
  const showing = (label: string) => new Set(byLabel.get(label)?.map(({ id }) => id));
  const eligible = boxes.filter(
    ({ label, rect }) =>
      label !== 'person' && area(rect) >= 0.03 && area(rect) <= 0.25 && showing(label).size >= MIN_PHOTOS,
  );

  const rows = [];
  for (const start of ['The whole photo', 'The box']) {
    const scores = ROUNDS.map(() => [] as { precision: number; recall: number }[]);
    for (const { id, label, rect } of sample(eligible, queries, seededRandom(seed))) {
      const example = { source: { photoId: id }, region: start === 'The box' ? { rect } : undefined };
      await using tag = await teachTag(library.engine, [example], showing(label), features);
      for (const round of ROUNDS) {
        if (round > 0) await tag.answer();
        scores[round].push(await tag.score());
      }
    }
    for (const round of ROUNDS) {
      const [Precision, Recall] = (['precision', 'recall'] as const).map((name) =>
        mean(scores[round].map((score) => score[name])),
      );
      rows.push({ 'Taught by': start, Answers: round * ANSWERED, Precision, Recall });
    }
  }
  printTable(`Tags among ${library.photos.length} photos, with ${features} features`, rows);
}
