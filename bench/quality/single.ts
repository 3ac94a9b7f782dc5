import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { asExamples, featureSetsOf, judgeOf, type Score, score } from '../common/retrieval.ts';

export const about = 'Find similar, from one example';

export async function run(bench: Bench): Promise<void> {
  await using library = await indexedLibrary(bench.folder, bench.features);
  const { photos } = library;
  const judge = judgeOf(library);
  const answerable = [...Map.groupBy(photos, ({ label }) => label).values()].filter(({ length }) => length > 1).flat();
  const queries = sample(answerable, bench.queries ?? 300, seededRandom(bench.seed));

  const rows = [];
  for (const features of featureSetsOf(bench)) {
    const scores: Score[] = [];
    for (const photo of queries) {
      const everyPhoto = Math.min(photos.length, 100_000);
      scores.push(score(await judge(photo, { like: asExamples([photo]), features }, everyPhoto), [photo]));
    }
    const average = (measure: keyof Score) => mean(scores.map((each) => each[measure]));
    rows.push({
      Features: features,
      'P@20': average('precisionAt20'),
      'R-precision': average('rPrecision'),
      mAP: average('averagePrecision'),
      'Precision of the good': average('precision'),
      'Recall of the good': average('recall'),
    });
  }
  printTable(`${queries.length} single examples among ${photos.length} photos`, rows);
}
