// One example, by subject. Distance alone cannot tell where a subject ends, since its far side is as far from the
// example as the near side of another. Query expansion moves the example to the middle of its like, and diffusion then
// averages each photo's distance with those of its neighbours.
import { encodeVector, VECTOR_ZERO } from '../../../../compute/embedding/vector.ts';
import { sumOf } from '../../../../compute/groups.ts';
import { byDistance } from '../../../../compute/nearest.ts';
import { pairDistances } from '../../../../compute/vectors/pairs.ts';
import type { Probe } from '../../../../compute/vectors/probe.ts';
import { type Diffusion, diffusionOver } from './diffusion.ts';
import { blend, scan } from './scan.ts';
import { cosinesWith, type Ranking, type RankRequest, type Space } from './space.ts';

const GRAPH_SIZE = 300;
const DIFFUSION: Diffusion = { neighbours: 16, gamma: 13, alpha: 0.97, iterations: 12 };
/** A photo joins the query by how far its cosine exceeds this share of the mean of the best few. */
const EXPANSION = { share: 0.6, best: 5, exampleWeight: 2 };
/** This many of the nearest stay first, in their own order: they may be copies, or other shots of the scene. */
const KEPT_FIRST = 8;
/** A good match has this share of the best diffused similarity... */
const GOOD_SHARE = 0.73;
/** ...or this similarity, so that a burst of the example does not hide the rest of its subject. */
const ALWAYS_GOOD = 0.6;

function expanded(space: Space, query: Float32Array, ids: readonly number[]): Float32Array {
  const cosines = cosinesWith(space, query, ids);
  const best = cosines.toSorted().subarray(-EXPANSION.best);
  const floor = (EXPANSION.share * sumOf(best)) / best.length;
  const ownWeight = EXPANSION.exampleWeight * Math.max(Number.EPSILON, best[best.length - 1] - floor);
  const weights = cosines.map((cosine) => Math.max(0, cosine - floor));
  const zero = VECTOR_ZERO * (ownWeight + sumOf(weights));
  const sum = space.store.weightedSum(ids, weights).map((value, feature) => value + ownWeight * query[feature] - zero);
  return new Float32Array(encodeVector(sum));
}

/** A scan puts the typical photo at 1, even where all show the same thing. This scales it to one minus a cosine. */
function cosineScale(space: Space, query: Float32Array): number {
  const cosines = cosinesWith(space, query, space.store.sample);
  return Math.max(0, 1 - sumOf(cosines) / cosines.length);
}

/** The first space is the subject's. */
export function rankByOneSubject(request: RankRequest, probes: readonly Probe[]): Omit<Ranking, 'spaceWeights'> {
  const { spaces, count } = request;
  const [subject] = spaces;
  // The graph is the same however many results are wanted, so the divider stays where it is as more are loaded.
  const direct = scan({ ...request, count: GRAPH_SIZE }, probes);
  if (direct.nearest.length === 0) return direct;
  const nearestIds = direct.nearest.map(({ id }) => id);
  const moved = probes.with(0, { ...probes[0], query: expanded(subject, probes[0].query, nearestIds) });
  const { nearest, background } = blend({ ...request, count: GRAPH_SIZE }, nearestIds, (space, ids) =>
    spaces[space].store.measure(moved[space], ids),
  );
  const scale = cosineScale(subject, moved[0].query);

  const members = nearest.map(({ id }) => id);
  const between = pairDistances([{ ...probes[0], store: subject.store, members }], members.length);
  const diffused = diffusionOver(between, 0, DIFFUSION)(Float64Array.from(nearest, ({ distance }) => scale * distance));
  const byDiffusion = members.map((id, node) => ({ id, distance: diffused[node] })).sort(byDistance);

  const directScale = cosineScale(subject, probes[0].query);
  const best = byDiffusion[0].distance;
  const first = direct.nearest.filter(({ distance }, rank) => rank < KEPT_FIRST || directScale * distance < best);
  const order = new Set([...first, ...byDiffusion].map(({ id }) => id));
  // A photo takes the distance of its rank, or its own if that is less, which keeps a copy at 0.
  const ranked = [...order].map((id, rank) => ({
    id,
    distance: Math.min(byDiffusion[rank].distance, rank < first.length ? directScale * first[rank].distance : Infinity),
  }));

  const last = ranked[ranked.length - 1].distance;
  for (const { id, distance } of count > GRAPH_SIZE ? scan(request, moved).nearest : []) {
    if (!order.has(id)) ranked.push({ id, distance: Math.max(scale * distance, last) });
  }
  return {
    nearest: ranked.slice(0, count),
    background: Float32Array.from(background, (distance) => scale * distance),
    divider: 1 - Math.min(ALWAYS_GOOD, GOOD_SHARE * (1 - best)),
  };
}
