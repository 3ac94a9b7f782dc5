// The default metric. Scans find the photos near any positive, a classifier scores them, and the best few hundred
// then lend each other their scores.
import { nearestOf } from '../vectors/probe.ts';
import { autoWeights } from './autoWeights.ts';
import { Comparer } from './candidates.ts';
import { classify, kernelOf, type Support, shunNegatives, widened } from './classifier.ts';
import { diffusionOver } from './diffusion.ts';
import { assureShares } from './fairShares.ts';
import { scan } from './scan.ts';
import type { Ranker, Ranking, Request } from './space.ts';
import { levelThemes } from './themes.ts';

const BYSTANDERS = 64;
/** How many of the best photos lend each other their scores. */
const LINKED = 400;
/** A negative further down than this was not picked from the results. */
const FIRST_PAGES = 200;
const MOST_PASSED_OVER = 24;
/** A result is clearly more like a negative when it lies within this share of its distance from the positives. */
const CLEARLY_NEARER = 0.85;

const range = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index);
const toDistance = (score: number) => Math.max(0, 1 - score);

/**
 * People read results from the top, so those that they left unmarked above a negative are probably right, unless they
 * are clearly more like a negative than a positive. The nodes are the positives, the negatives and then the results.
 */
function passedOver(
  seen: Float64Array,
  between: readonly Float32Array[],
  positives: number,
  negatives: number,
): number[] {
  const examples = positives + negatives;
  const order = range(positives, seen.length - positives)
    .sort((a, b) => seen[b] - seen[a])
    .slice(0, FIRST_PAGES);
  const lastMarked = order.findLastIndex((node) => node < examples);
  const gap = (node: number, from: number, to: number) => Math.min(...between[node].subarray(from, to));
  return order
    .slice(0, Math.min(lastMarked + 1, MOST_PASSED_OVER))
    .filter((node) => node >= examples && CLEARLY_NEARER * gap(node, 0, positives) < gap(node, positives, examples));
}

function rankGroups(request: Request, comparer: Comparer): Omit<Ranking, 'weighings'> {
  const [positives, negatives] = [comparer.examples('positive'), comparer.examples('negative')];
  const atLarge = request.spaces[0].store.sample;
  // The same whatever the examples, so that marking one changes nothing else.
  const chosen = new Set(atLarge.filter((_, index) => index % Math.ceil(atLarge.length / BYSTANDERS) === 0));
  const sample = atLarge.filter((id) => !request.excluded.has(id));
  const candidates = comparer.candidates(positives);
  const everyone = [...positives, ...negatives, ...sample, ...candidates];
  const examples = positives.length + negatives.length;
  const firstCandidate = examples + sample.length;
  const supportsAt = (indexes: number[], roleOf: (index: number) => Support['role']): Support[] =>
    comparer
      .between(
        indexes.map((index) => everyone[index]),
        everyone,
      )
      .map((distances, row) => ({ role: roleOf(indexes[row]), index: indexes[row], kernel: kernelOf(distances) }));

  // First the ranking by the positives alone, which is the one that the negatives were picked from.
  const bystanders = range(examples, sample.length).filter((index) => chosen.has(sample[index - examples]));
  const supports = supportsAt([...range(0, positives.length), ...bystanders], (index) =>
    index < examples ? 'positive' : 'bystander',
  );
  let scores = classify(supports);
  const best = nearestOf(
    range(firstCandidate, candidates.length),
    scores.subarray(firstCandidate).map(toDistance),
    LINKED,
  );
  const nodes = [...range(0, examples), ...best.map(({ id }) => id)];
  const between = comparer.among(nodes.map((index) => everyone[index]));
  const diffuse = diffusionOver(between, positives.length);
  const fromPositives = between.slice(0, positives.length);
  const diffused = () => {
    const linked = diffuse(new Float64Array(nodes.map((index) => scores[index])));
    levelThemes(linked, fromPositives, examples);
    return linked;
  };

  if (negatives.length > 0) {
    const likely = passedOver(diffused(), between, positives.length, negatives.length).map((node) => nodes[node]);
    const marked = supportsAt([...range(positives.length, negatives.length), ...likely], (index) =>
      index < examples ? 'negative' : 'passedOver',
    );
    supports.push(...marked);
    scores = classify(supports.map(widened));
  }

  const linked = diffused();
  assureShares(linked, fromPositives, examples, diffuse);
  for (const [node, index] of nodes.entries()) scores[index] = linked[node];
  shunNegatives(scores, supports);
  const distances = scores.map(toDistance);
  return {
    nearest: nearestOf(candidates, distances.subarray(firstCandidate), request.count),
    background: distances.subarray(examples, firstCandidate),
  };
}

export const rankAutomatically: Ranker = (request) => {
  const probes = request.spaces.map((space) => autoWeights(space, request.off));
  const { positive, negative } = request.spaces[0].examples;
  const isOneExample = positive.length === 1 && negative.length === 0;
  const ranking = isOneExample ? scan(request, probes) : rankGroups(request, new Comparer(request, probes));
  return { ...ranking, weighings: probes };
};
