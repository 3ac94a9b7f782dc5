import { sumOf } from '../../../../compute/groups.ts';
import { type Neighbour, nearestOf } from '../../../../compute/nearest.ts';
import type { Probe } from '../../../../compute/vectors/probe.ts';
import type { Ranking, RankRequest } from './space.ts';

/** A space with a smaller share is not scanned, and only re-ranks the candidates of the others. */
const MIN_SCANNED_SHARE = 0.25;
/** Candidates from each scanned space. With two, the best of the blend may be far from first in either. */
const CANDIDATES_ONE_SCAN = 300;
const CANDIDATES_TWO_SCANS = 1500;

/** Candidates: the photos nearest to the probe of each scanned space that have a row in every space. */
export function gatherCandidates(
  { spaces, scope, excluded }: RankRequest,
  probes: readonly Probe[],
  count: number,
  into = new Set<number>(),
) {
  spaces.forEach(({ store, share }, index) => {
    if (share < MIN_SCANNED_SHARE) return;
    for (const { id } of store.nearest(probes[index], scope, count + excluded.size)) {
      if (!excluded.has(id) && spaces.every((space) => space.store.has(id))) into.add(id);
    }
  });
  return into;
}

/**
 * Ranks the candidates by each space's distance. Several are blended by their shares, each as a fraction of its own
 * mean over the library sample.
 */
export function blend(
  { spaces, count }: RankRequest,
  candidates: Iterable<number>,
  measure: (space: number, ids: readonly number[]) => Float32Array,
): Omit<Ranking, 'spaceWeights'> {
  const { sample } = spaces[0].store;
  const ids = [...sample, ...candidates];
  const blended = new Float32Array(ids.length);
  spaces.forEach(({ share }, space) => {
    const distances = measure(space, ids);
    const known = distances.subarray(0, sample.length).filter((distance) => distance >= 0);
    const typical = sumOf(known) / known.length || 1;
    const scale = spaces.length === 1 ? 1 : share / typical;
    for (let index = 0; index < ids.length; index++) {
      blended[index] += scale * (Number.isNaN(distances[index]) ? typical : distances[index]);
    }
  });
  return {
    nearest: nearestOf(ids.slice(sample.length), blended.subarray(sample.length), count),
    background: blended.subarray(0, sample.length),
  };
}

/** Ranks by the distance from one point in each space. */
export function scan(request: RankRequest, probes: readonly Probe[]): Omit<Ranking, 'spaceWeights'> {
  const { spaces, scope, count, excluded } = request;
  if (spaces.length > 1) {
    const pool = spaces[1].share < MIN_SCANNED_SHARE ? CANDIDATES_ONE_SCAN : CANDIDATES_TWO_SCANS;
    const candidates = gatherCandidates(request, probes, Math.max(pool, Math.ceil(1.5 * count)));
    return blend(request, candidates, (space, ids) => spaces[space].store.measure(probes[space], ids));
  }
  const [{ store }] = spaces;
  const nearest: Neighbour[] = store
    .nearest(probes[0], scope, count + excluded.size)
    .filter(({ id }) => !excluded.has(id));
  return { nearest: nearest.slice(0, count), background: store.measure(probes[0], store.sample) };
}
