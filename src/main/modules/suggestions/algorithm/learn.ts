// Scores the photos that a tag has not been told about, with the classifier and the diffusion of a group query. It
// differs in that every answer is final, and that the score has a fixed meaning: near 1 for a yes, near 0 for a no.

import { spreadOver } from '../../../../shared/spread.ts';
import { type Groups, mapGroups, sumOf } from '../../../compute/groups.ts';
import { nearestOf } from '../../../compute/nearest.ts';
import type { Scope } from '../../../compute/scope.ts';
import type { VectorStore } from '../../../compute/vectors/store.ts';
import type { FeatureSchema, RankingParts } from '../../similar/index.ts';

const MAX_POSITIVES = 128;
const MAX_NEGATIVES = 64;
const MAX_NEUTRALS = 32;
const UNLABELLED_COUNT = 64;
/** A tag has many subjects if each positive lies this far from the others on average. Typical photos lie 1 apart. */
const BROAD = 0.6;
const FIRST_SCAN = 400;
/** The scans go on until the boundary lies well within what they found, or this many are found. */
const MIN_REACH = 2400;
/** A photo with a lower score is not expected to rise to a good one by diffusion. */
const PLAUSIBLE = 0.35;
const PLAUSIBLE_BELOW_NOISE = 0.15;
const MIN_NOISE_SAMPLE = 32;
const NOISE_SAMPLE = 128;
const NOISE_REACH = 2.5;
const MAX_NOISE = 0.9;
const GRAPH_SIZE = 400;
const GRAPH_PLAUSIBLE = 280;
const GRAPH_NEIGHBOURS = 10;
/** A photo outside the graph moves as this many nodes on each side of its rank do. */
const LIFT_WINDOW = 10;
/** In the kernel, how much a hint counts beside the likeness of whole photos. */
const HINT_WEIGHT = 3;

export interface LearningRequest {
  schema: FeatureSchema;
  store: VectorStore;
  /** All are in the store, and there is a positive. */
  photos: Groups<number>;
  /** The photos to choose from, which include none of those. */
  scope: Scope;
  /** For a tag of many subjects, a photo that lies this far from every positive is taken as a negative. */
  far: number;
  /** How many good matches are wanted. */
  count: number;
  /** From 0 to 1, how well each photo matches the tag's boxes and phrases. Absent photos have 0. */
  hints?: ReadonlyMap<number, number>;
}

export interface Scored {
  id: number;
  score: number;
}

const byScore = (a: Scored, b: Scored): number => b.score - a.score || a.id - b.id;

export interface Learnt {
  /** The best first. */
  ranked: Scored[];
  /** Unrelated photos score up to about this. The more subjects a tag has, the higher it is. */
  noise: number;
  /** Plausible photos lie beyond the end of `ranked`. */
  isCutShort: boolean;
}

/** Extrapolated from the lower scores of a sample, since up to half of it may deserve the tag. */
function noiseCeiling(scores: number[]): number {
  const sorted = new Float64Array(scores).sort();
  const [low, middle] = [0.05, 0.45].map((share) => sorted[Math.floor(share * sorted.length)] ?? 0);
  return Math.min(MAX_NOISE, middle + NOISE_REACH * (middle - low));
}

export function learn(parts: RankingParts, request: LearningRequest): Learnt {
  const { schema, store, photos, scope, hints } = request;
  const positives = spreadOver(photos.positive, MAX_POSITIVES);
  const chosen = { positive: positives, negative: [], neutral: spreadOver(photos.neutral, MAX_NEUTRALS) };
  const space = { schema, store, share: 1, examples: mapGroups(chosen, (id) => (store.row(id) as Uint8Array).slice()) };
  const probe = parts.autoWeights(space, []);
  const comparerFor = (count: number) =>
    new parts.Comparer({ spaces: [space], off: [], scope, count, excluded: new Set() }, [probe]);
  const comparer = comparerFor(FIRST_SCAN);

  // The negatives that lie nearest draw the boundary.
  const negatives = nearestOf(photos.negative, store.measure(probe, photos.negative), MAX_NEGATIVES).map(
    ({ id }) => id,
  );
  const known = new Set([...photos.positive, ...photos.negative, ...photos.neutral]);
  const unlabelled = spreadOver(
    store.sample.filter((id) => !known.has(id)),
    UNLABELLED_COUNT,
  );
  const examples = [...positives, ...negatives];
  const supports = [...examples, ...unlabelled];
  const isBroad = comparer.among(spreadOver(positives, 16)).every((row) => sumOf(row) > BROAD * row.length);
  // Without firm negatives, a tag of many subjects would claim all that lies between them.
  const fromPositives = comparer.between(positives, unlabelled);
  const isFar = (other: number) => isBroad && fromPositives.every((distances) => distances[other] > request.far);
  const roles = [
    ...positives.map(() => 'positive' as const),
    ...negatives.map(() => 'negative' as const),
    ...unlabelled.map((_, other) => (isFar(other) ? 'negative' : 'unlabelled')),
  ] as const;

  function classify(ids: number[]): Scored[] {
    const members = [...supports, ...ids];
    const hinted = hints && Float32Array.from(members, (id) => hints.get(id) ?? 0);
    const scores = parts.classify(
      comparer.between(supports, members).map((distances, index) => {
        const kernel = parts.kernelOf(distances);
        if (hinted?.[index])
          for (let at = 0; at < kernel.length; at++) kernel[at] += HINT_WEIGHT * hinted[index] * hinted[at];
        return { role: roles[index], index, kernel };
      }),
    );
    return ids.map((id, index) => ({ id, score: scores[supports.length + index] }));
  }

  // A tag of one subject may rightly claim most of a library, so only a broad one is held above the library's scores.
  const isSupport = new Set(unlabelled);
  const heldOut = store.rows.slots.sample(4 * NOISE_SAMPLE).filter((id) => !known.has(id) && !isSupport.has(id));
  const noise =
    isBroad && heldOut.length >= MIN_NOISE_SAMPLE
      ? noiseCeiling(classify(spreadOver(heldOut, NOISE_SAMPLE)).map(({ score }) => score))
      : 0;

  const isOpen = (id: number) => scope.allowed[id] === 1 && store.has(id);
  const found = new Set([
    ...comparer.candidates(space.examples.positive.map((row) => [row])),
    ...(hints?.keys().filter(isOpen) ?? []),
  ]);
  let ranked = classify([...found]);
  const countPlausible = () =>
    ranked.filter(({ score }) => score >= Math.max(PLAUSIBLE, noise - PLAUSIBLE_BELOW_NOISE)).length;
  const isCutShort = () => countPlausible() > 0.8 * found.size && found.size < store.countIn(scope);
  const reach = Math.max(MIN_REACH, request.count);
  for (let count = FIRST_SCAN; isCutShort() && count < reach; ) {
    count = Math.min(reach, Math.max(MIN_REACH, 4 * count));
    const more = store.nearest(probe, scope, count).flatMap(({ id }) => (found.has(id) ? [] : id));
    for (const id of more) found.add(id);
    ranked = ranked.concat(classify(more));
  }
  ranked.sort(byScore);
  const result = { ranked, noise, isCutShort: isCutShort() };
  // Photos that are alike as wholes need not share the thing in a box.
  if (hints || ranked.length === 0) return result;

  // A large tag's graph is a sample, so that it still reaches past the boundary.
  const stride = Math.max(1, Math.ceil(countPlausible() / GRAPH_PLAUSIBLE));
  const nodes = ranked.filter((_, rank) => rank % stride === 0).slice(0, GRAPH_SIZE);
  const diffuse = parts.diffusionOver(comparer.among([...examples, ...nodes.map(({ id }) => id)]), examples.length, {
    neighbours: GRAPH_NEIGHBOURS,
  });
  const before = [...examples.map((_, index) => Number(index < positives.length)), ...nodes.map(({ score }) => score)];
  const lifts = diffuse(new Float64Array(before))
    .map((score, node) => score - before[node])
    .subarray(examples.length);
  ranked.slice(0, stride * nodes.length).forEach((photo, rank) => {
    const node = Math.floor(rank / stride);
    const around = lifts.subarray(Math.max(0, node - LIFT_WINDOW), node + LIFT_WINDOW);
    photo.score += rank % stride === 0 ? lifts[node] : sumOf(around) / around.length;
  });
  ranked.sort(byScore);
  return result;
}
