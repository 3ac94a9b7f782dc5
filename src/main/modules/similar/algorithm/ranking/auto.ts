// The default metric. Scans find candidates near any positive, kernel ridge regression scores them, and diffusion
// over a nearest-neighbour graph re-ranks the best few hundred.
import { nearestOf } from '../../../../compute/nearest.ts';
import type { Probe } from '../../../../compute/vectors/probe.ts';
import { autoWeights } from './autoWeights.ts';
import { Comparer } from './candidates.ts';
import { classify, kernelOf, penaliseNearNegatives, type Support, widened } from './classifier.ts';
import { diffusionOver } from './diffusion.ts';
import { assureShares } from './fairShares.ts';
import { rankByOneSubject } from './oneSubject.ts';
import { scan } from './scan.ts';
import { isBySubject, type Ranker, type Ranking, type RankRequest } from './space.ts';
import { levelThemes } from './themes.ts';

const UNLABELLED_COUNT = 64;
/** How many of the best candidates form the diffusion graph. */
const GRAPH_SIZE = 400;
/** A negative ranked below this was not picked from the results. */
const MAX_JUDGED_RANK = 200;
const MAX_IMPLICIT_POSITIVES = 24;
/** A result is not an implicit positive if its distance to a negative is under this share of that to a positive. */
const NEGATIVE_MARGIN = 0.85;

const range = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index);
const toDistance = (score: number) => Math.max(0, 1 - score);

/**
 * Implicit feedback: people read results from the top, so those left unmarked above a negative are probably right,
 * unless they are clearly nearer to a negative. The nodes are the positives, the negatives and then the results.
 */
function implicitPositives(
  shownScores: Float64Array,
  between: readonly Float32Array[],
  positives: number,
  negatives: number,
): number[] {
  const examples = positives + negatives;
  const order = range(positives, shownScores.length - positives)
    .sort((a, b) => shownScores[b] - shownScores[a])
    .slice(0, MAX_JUDGED_RANK);
  const lastJudged = order.findLastIndex((node) => node < examples);
  const minDistance = (node: number, from: number, to: number) => Math.min(...between[node].subarray(from, to));
  return order
    .slice(0, Math.min(lastJudged + 1, MAX_IMPLICIT_POSITIVES))
    .filter(
      (node) =>
        node >= examples && NEGATIVE_MARGIN * minDistance(node, 0, positives) < minDistance(node, positives, examples),
    );
}

function rankGroups(request: RankRequest, comparer: Comparer): Omit<Ranking, 'spaceWeights'> {
  const [positives, negatives] = [comparer.examples('positive'), comparer.examples('negative')];
  const librarySample = request.spaces[0].store.sample;
  // The same whatever the examples, so that marking one changes nothing else.
  const chosen = new Set(
    librarySample.filter((_, index) => index % Math.ceil(librarySample.length / UNLABELLED_COUNT) === 0),
  );
  const sample = librarySample.filter((id) => !request.excluded.has(id));
  const candidates = comparer.candidates(positives);
  const members = [...positives, ...negatives, ...sample, ...candidates];
  const examples = positives.length + negatives.length;
  const firstCandidate = examples + sample.length;
  const supportsAt = (indexes: number[], roleOf: (index: number) => Support['role']): Support[] =>
    comparer
      .between(
        indexes.map((index) => members[index]),
        members,
      )
      .map((distances, row) => ({ role: roleOf(indexes[row]), index: indexes[row], kernel: kernelOf(distances) }));

  // First the ranking by the positives alone, which is the one that the negatives were picked from.
  const unlabelled = range(examples, sample.length).filter((index) => chosen.has(sample[index - examples]));
  const supports = supportsAt([...range(0, positives.length), ...unlabelled], (index) =>
    index < examples ? 'positive' : 'unlabelled',
  );
  let scores = classify(supports);
  const best = nearestOf(
    range(firstCandidate, candidates.length),
    scores.subarray(firstCandidate).map(toDistance),
    GRAPH_SIZE,
  );
  const nodes = [...range(0, examples), ...best.map(({ id }) => id)];
  const between = comparer.among(nodes.map((index) => members[index]));
  const diffuse = diffusionOver(between, positives.length);
  const fromPositives = between.slice(0, positives.length);
  const diffused = () => {
    const nodeScores = diffuse(new Float64Array(nodes.map((index) => scores[index])));
    levelThemes(nodeScores, fromPositives, examples);
    return nodeScores;
  };

  if (negatives.length > 0) {
    const implicit = implicitPositives(diffused(), between, positives.length, negatives.length).map(
      (node) => nodes[node],
    );
    const judged = supportsAt([...range(positives.length, negatives.length), ...implicit], (index) =>
      index < examples ? 'negative' : 'implicitPositive',
    );
    supports.push(...judged);
    scores = classify(supports.map(widened));
  }

  const nodeScores = diffused();
  assureShares(nodeScores, fromPositives, examples, diffuse);
  for (const [node, index] of nodes.entries()) scores[index] = nodeScores[node];
  penaliseNearNegatives(scores, supports);
  const distances = scores.map(toDistance);
  return {
    nearest: nearestOf(candidates, distances.subarray(firstCandidate), request.count),
    background: distances.subarray(examples, firstCandidate),
  };
}

function rank(request: RankRequest, probes: readonly Probe[]): Omit<Ranking, 'spaceWeights'> {
  const { spaces } = request;
  const { positive, negative } = spaces[0].examples;
  if (positive.length > 1 || negative.length > 0) return rankGroups(request, new Comparer(request, probes));
  // The model's vector alone is a plain search for the nearest, and the fastest.
  return spaces.length > 1 && isBySubject(request) ? rankByOneSubject(request, probes) : scan(request, probes);
}

export const rankAutomatically: Ranker = (request) => {
  const probes = request.spaces.map((space) => autoWeights(space, request.off));
  return { ...rank(request, probes), spaceWeights: probes };
};
