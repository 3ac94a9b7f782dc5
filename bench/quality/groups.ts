import { type ExamplesQuery, metrics } from '../../src/shared/contract/similar.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { mean, median, printTable } from '../common/figures.ts';
import { indexedLibrary, type LabelledPhoto } from '../common/libraries.ts';
import { asExamples, featureSetsOf, judgeOf, score } from '../common/retrieval.ts';

export const about = 'Group queries by the three metrics: the dynamic-distance paper’s experiment';

const POSITIVES = 4;
const NEGATIVES = 3;

interface QuerySet {
  positives: LabelledPhoto[];
  /** One right and one wrong. */
  neutrals: LabelledPhoto[];
}

/** The classes take turns. */
function querySets(photos: LabelledPhoto[], count: number, seed: number): QuerySet[] {
  const random = seededRandom(seed);
  const all = [...Map.groupBy(photos, ({ label }) => label).values()];
  const classes = sample(
    all.filter(({ length }) => length > POSITIVES + 1),
    count,
    random,
  );
  if (classes.length === 0 || all.length < 2)
    throw new Error(`It needs several folders, one with over ${POSITIVES + 1} photos.`);
  return Array.from({ length: count }, (_, index) => {
    const [right, ...positives] = sample(classes[index % classes.length], POSITIVES + 1, random);
    const wrong = sample(
      photos.filter(({ label }) => label !== right.label),
      1,
      random,
    );
    return { positives, neutrals: [right, ...wrong] };
  });
}

async function trial(judge: ReturnType<typeof judgeOf>, settings: ExamplesQuery, { positives, neutrals }: QuerySet) {
  const ask = (more: ExamplesQuery) => judge(positives[0], { ...settings, like: asExamples(positives), ...more });
  const alone = await ask({});
  const negatives = alone.results.filter(({ isRight }) => !isRight).slice(0, NEGATIVES);
  const refined = await ask({ unlike: asExamples(negatives) });
  const [examples, withNeutrals] = [
    [...positives, ...negatives],
    [...positives, ...neutrals],
  ];
  return {
    label: positives[0].label,
    ms: refined.ms,
    alone: score(alone, examples),
    oneNegative: score(await ask({ unlike: asExamples(negatives.slice(0, 1)) }), examples),
    refined: score(refined, examples),
    neutralChange:
      score(await ask({ neutral: asExamples(neutrals) }), withNeutrals).precisionAt20 -
      score(alone, withNeutrals).precisionAt20,
  };
}

type Trial = Awaited<ReturnType<typeof trial>>;

function summary(trials: Trial[]) {
  return {
    'P@20': mean(trials.map(({ alone }) => alone.precisionAt20)),
    'R-precision': mean(trials.map(({ alone }) => alone.rPrecision)),
    'P@20, 1 negative': mean(trials.map(({ oneNegative }) => oneNegative.precisionAt20)),
    'P@20, 3 negatives': mean(trials.map(({ refined }) => refined.precisionAt20)),
    'R-precision, 3 negatives': mean(trials.map(({ refined }) => refined.rPrecision)),
    'Neutrals add to P@20': mean(trials.map(({ neutralChange }) => neutralChange)),
    'ms a query': median(trials.map(({ ms }) => ms)),
  };
}

function byClass(trialsByMetric: Map<string, Trial[]>, labels: string[]) {
  return labels.map((label) => {
    const cells = [...trialsByMetric].flatMap(([metric, trials]) => {
      const scores = trials.filter((each) => each.label === label).map(({ refined }) => refined);
      return (['precision', 'recall'] as const).map((measure) => [
        `${metric} ${measure}`,
        mean(scores.map((each) => each[measure])),
      ]);
    });
    return { Class: label, ...Object.fromEntries(cells) };
  });
}

export async function run(bench: Bench): Promise<void> {
  await using library = await indexedLibrary(bench.folder, bench.features);
  const judge = judgeOf(library);
  const sets = querySets(library.photos, bench.queries ?? 150, bench.seed);
  const labels = [...new Set(sets.map(({ positives }) => positives[0].label))].sort();

  for (const features of featureSetsOf(bench)) {
    const trialsByMetric = new Map<string, Trial[]>();
    for (const metric of metrics) {
      const trials: Trial[] = [];
      for (const set of sets) trials.push(await trial(judge, { metric, features }, set));
      trialsByMetric.set(metric, trials);
    }
    printTable(
      `${sets.length} queries of ${POSITIVES} positives among ${library.photos.length} photos, on ${features} features`,
      [...trialsByMetric].map(([metric, trials]) => ({ Metric: metric, ...summary(trials) })),
    );
    printTable(`Their good matches by class, with ${NEGATIVES} negatives`, byClass(trialsByMetric, labels));
  }
}
