import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { objectBoxes } from '../common/boxes.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { ANSWERED, teachTag } from '../common/teaching.ts';

export const about = 'A tag that is taught by one box, on a folder with a boxes.json';
export const onlyByName = true;

const ROUNDS = [0, 1, 2];

export async function run({ folder, seed, features = 'classic', queries = 60 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const { all, eligible } = objectBoxes(folder, library.photos);
  const showing = (label: string) => new Set(all.flatMap((box) => (box.label === label ? box.photo.id : [])));

  const rows = [];
  for (const start of ['The whole photo', 'The box']) {
    const scores = ROUNDS.map(() => [] as { precision: number; recall: number }[]);
    for (const { photo, label, rect } of sample(eligible, queries, seededRandom(seed))) {
      const example = { source: { photoId: photo.id }, region: start === 'The box' ? { rect } : undefined };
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
