import type { Neighbour } from '../nearest.ts';
import { nearestOf, type Probe } from '../vectors/probe.ts';
import { sumOf } from './groups.ts';
import type { Ranking, Request } from './space.ts';

/** A space with a smaller share only reorders the photos that the others find. */
const SCANNED_SHARE = 0.25;
/** How many of its nearest a space offers to a blend: alone, and when the best may be far from first in either. */
const POOL_OF_ONE = 300;
const POOL_OF_TWO = 1500;

/** The photos that are near by the probes, one for each space, that are worth scanning for, and have a row in all. */
export function gather(
  { spaces, scope, excluded }: Request,
  probes: readonly Probe[],
  count: number,
  into = new Set<number>(),
) {
  spaces.forEach(({ store, share }, index) => {
    if (share < SCANNED_SHARE) return;
    for (const { id } of store.nearest(probes[index], scope, count + excluded.size)) {
      if (!excluded.has(id) && spaces.every((space) => space.store.has(id))) into.add(id);
    }
  });
  return into;
}

/**
 * Ranks the candidates by each space's distance. Several are blended by their shares, each as a fraction of its own
 * mean over the library at large.
 */
export function blend(
  { spaces, count }: Request,
  candidates: Iterable<number>,
  measure: (space: number, ids: readonly number[]) => Float32Array,
): Omit<Ranking, 'weighings'> {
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
export function scan(request: Request, probes: readonly Probe[]): Omit<Ranking, 'weighings'> {
  const { spaces, scope, count, excluded } = request;
  if (spaces.length > 1) {
    const pool = spaces[1].share < SCANNED_SHARE ? POOL_OF_ONE : POOL_OF_TWO;
    const candidates = gather(request, probes, Math.max(pool, Math.ceil(1.5 * count)));
    return blend(request, candidates, (space, ids) => spaces[space].store.measure(probes[space], ids));
  }
  const [{ store }] = spaces;
  const nearest: Neighbour[] = store
    .nearest(probes[0], scope, count + excluded.size)
    .filter(({ id }) => !excluded.has(id));
  return { nearest: nearest.slice(0, count), background: store.measure(probes[0], store.sample) };
}
