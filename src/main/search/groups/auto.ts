// The default metric. A scan finds the photos near any positive, a classifier orders them, and the best few hundred
// then lend each other their scores.
import { valuesOf } from '../../features/layout.ts';
import { pairDistances } from '../vectors/pairs.ts';
import { nearestOf, type Probe } from '../vectors/probe.ts';
import { autoWeights } from './autoWeights.ts';
import { trainClassifier } from './classifier.ts';
import { diffuse } from './diffusion.ts';
import { meanOf } from './groups.ts';
import { gather, scan } from './scan.ts';
import type { Ranker, Ranking, Request } from './space.ts';
import { levelThemes, nearestRow, spreadOut } from './themes.ts';
import { T } from './tune.ts';

/** A larger group is stood for by this many of its members. */
const MOST_SUPPORTS = 96;
const MOST_SCANS = 6;
const BYSTANDERS = 64;
/** Bounds the table of distances when very many results are wanted. */
const BATCH = 4096;

/** A photo of the library, or an example's descriptor in each space. */
type Member = number | readonly Uint8Array[];
/** For each of the first `rows` members, its distances to all of them. */
type Distances = (members: readonly Member[], rows: number) => Float32Array[];

function supportsOf({ spaces }: Request, group: 'positive' | 'negative', distances: Distances): Uint8Array[][] {
  const members = spaces[0].examples[group].map((_, index) => spaces.map(({ examples }) => examples[group][index]));
  const from = (member: number) => distances([members[member], ...members], 1)[0].subarray(1);
  return spreadOut(members.length, MOST_SUPPORTS, from).map((member) => members[member]);
}

/** Scans round the mean of all positives, and round each of a few clusters of them, since they may be unlike. */
function candidatesFor(
  request: Request,
  probes: readonly Probe[],
  positives: Uint8Array[][],
  distances: Distances,
): number[] {
  const between = distances(positives, positives.length);
  const seeds = spreadOut(positives.length, MOST_SCANS, (member) => between[member]).map((seed) => between[seed]);
  const clusters = [...Map.groupBy(positives, (_, member) => nearestRow(seeds, member)).values()];
  const count = Math.max(T.pool, request.count);
  const found = gather(request, probes, count);
  for (const cluster of clusters.length > 1 ? clusters : []) {
    const atCluster = request.spaces.map(({ layout }, space) => ({
      ...probes[space],
      query: meanOf(cluster.map((member) => valuesOf(layout, member[space]))),
    }));
    gather(request, atCluster, count, found);
  }
  return [...found];
}

function scorerFor(positives: Member[], negatives: Member[], bystanders: Member[], distances: Distances) {
  const supports = [...positives, ...negatives, ...bystanders];
  const counts = { positives: positives.length, negatives: negatives.length, bystanders: bystanders.length };
  const classify = trainClassifier(counts, distances(supports, supports.length));
  return (members: readonly Member[]) => {
    const scores = new Float64Array(members.length);
    for (let first = 0; first < members.length; first += BATCH) {
      const table = distances([...supports, ...members.slice(first, first + BATCH)], supports.length);
      scores.set(classify(table.map((row) => row.subarray(supports.length))), first);
    }
    return scores;
  };
}

/** Scores are about 1 at a positive and 0 in the library at large. */
const toDistance = (score: number) => Math.max(0, 1 - score);

function rankGroups(request: Request, probes: readonly Probe[]): Omit<Ranking, 'weighings'> {
  const { spaces, excluded, count } = request;
  const distances: Distances = (members, rows) =>
    pairDistances(
      spaces.map(({ store }, space) => ({
        ...probes[space],
        store,
        members: members.map((member) => (typeof member === 'number' ? member : member[space])),
      })),
      rows,
    );
  const positives = supportsOf(request, 'positive', distances);
  const negatives = supportsOf(request, 'negative', distances);
  const sample = spaces[0].store.sample.filter((id) => !excluded.has(id));
  const stride = Math.ceil(sample.length / BYSTANDERS);
  const score = scorerFor(
    positives,
    negatives,
    sample.filter((_, index) => index % stride === 0),
    distances,
  );

  const candidates = candidatesFor(request, probes, positives, distances);
  const classified = nearestOf(candidates, score(candidates).map(toDistance), Infinity);
  const best = classified.slice(0, T.graph);

  const examples = positives.length + negatives.length;
  const between = distances([...positives, ...negatives, ...best.map(({ id }) => id)], examples + best.length);
  const start = [
    ...positives.map(() => 1),
    ...negatives.map(() => T.clampNeg),
    ...best.map(({ distance }) => 1 - distance),
  ];
  const scores = diffuse(Float64Array.from(start), between, positives.length);
  levelThemes(scores, between.slice(0, positives.length), examples);

  const final = classified.map(({ distance }, index) =>
    index < best.length ? toDistance(scores[examples + index]) : distance,
  );
  return {
    nearest: nearestOf(
      classified.map(({ id }) => id),
      final,
      count,
    ),
    background: score(sample).map(toDistance),
  };
}

export const rankAutomatically: Ranker = (request) => {
  const probes = request.spaces.map((space) => autoWeights(space, request.off));
  const { positive, negative } = request.spaces[0].examples;
  const isOneExample = positive.length === 1 && negative.length === 0;
  return { ...(isOneExample ? scan(request, probes) : rankGroups(request, probes)), weighings: probes };
};
