import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { mean, median, medianMilliseconds, printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { asExamples } from '../common/retrieval.ts';
import { FIRST_TAGGED, teachTag } from '../common/teaching.ts';

export const about = 'Suggestions for one tag in a large library (downloads the model)';
export const onlyByName = true;

/** A made-up photo is mostly its real one, and so keeps its class. */
const PERTURB: Record<string, Perturb> = {
  subject: (bytes, random, other) => bytes.map((own, at) => (random() < 0.2 ? other[at] : own)),
};

export async function run({ folder, seed, sizes, queries = 10 }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, 'learned');
  const random = seededRandom(seed);
  for (const size of sizes) {
    await using large = largeLibrary(source, { size, seed, kinds: PERTURB });
    const { engine } = large;
    const all = Array.from({ length: size }, (_, index) => ({
      id: index + 1,
      label: source.photos[index % source.photos.length].label,
    }));
    const classes = [...Map.groupBy(all, ({ label }) => label).values()];

    async function time(tagId: number) {
      const [start, runs] = [process.cpuUsage(), [1, 2, 3]];
      const ms = await medianMilliseconds(runs, () => engine.call('suggestions.forTag', { tagId }));
      return { ms, cpu: process.cpuUsage(start).user / 1000 / (runs.length + 1) };
    }
    const trials = [];
    for (const members of sample(classes, queries, random)) {
      const right = new Set(members.map(({ id }) => id));
      await using tag = await teachTag(engine, asExamples(sample(members, FIRST_TAGGED, random)), right);
      await tag.answer();
      trials.push({ ...(await time(tag.tagId)), ...(await tag.score()) });
    }

    await using half = await teachTag(engine, asExamples([all[0]]), new Set());
    const yes = classes.slice(0, classes.length >> 1).flatMap((members) => members.map(({ id }) => id));
    await engine.call('suggestions.answer', { tagId: half.tagId, yes });
    const { ms, cpu } = await time(half.tagId);
    const likely = await medianMilliseconds(sample(all, queries, random), ({ id }) =>
      engine.call('suggestions.likelyTags', { groups: [[id]] }),
    );
    printTable(`Suggestions among ${size.toLocaleString('en')} photos`, [
      {
        For: 'A tag of five photos and 20 answers',
        ms: median(trials.map(({ ms }) => ms)),
        'Processor ms': median(trials.map(({ cpu }) => cpu)),
        Precision: mean(trials.map(({ precision }) => precision)),
        Recall: mean(trials.map(({ recall }) => recall)),
      },
      { For: `A tag of ${yes.length.toLocaleString('en')} photos`, ms, 'Processor ms': cpu },
      { For: 'The tag box of one photo', ms: likely },
    ]);
  }
}
