// Finds a query anywhere in the mosaics: probes shortlist photos at each size, and an exact fit ranks those.
import { WHOLE } from '../../../features/resample.ts';
import { SIDE } from '../../../features/spatial/mosaic.ts';
import { byDistance, Nearest } from '../../nearest.ts';
import { intersection, type Located } from '../selection.ts';
import { type Move, SHIFTS, type Sheet } from './overlay.ts';
import { type Probe, probeFor, rarityAmong, T, type Window, windowAt } from './probe.ts';
import type { MosaicStore } from './store.ts';
import type { Size } from './windows.ts';

/** So many mosaics stay in the first-level cache while every probe passes over them. */
const BATCH = 24;
const SURVIVOR_BYTES = 32;
const RARITY_SAMPLE = 64;
const WORST_SUM = 255;
/** In cells. */
const ROUGH_STEPS = [0.3];
const FINE_STEPS = [0.2, 0.1, 0.05];
export const times = { slide: 0, rough: 0, fine: 0, probe: 0, last: [] as unknown[] };

interface Candidate extends Located {
  size: Size;
}

/** The photos that each size's probe likes best, with the window that it liked. */
function shortlist(store: MosaicStore, sizes: readonly Size[], ids: Int32Array, atLeast: number): Candidate[] {
  const { rows, overlay } = store;
  const { kernel } = rows;
  const rarity = rarityAmong(rows.slots.sample(RARITY_SAMPLE).map((id) => rows.row(id)));
  const lists = sizes.map((size, index) => ({
    size,
    // The first size fits every photo, so it alone can fill a long answer.
    nearest: new Nearest(Math.max(size.shortlist, index === 0 ? atLeast : Math.ceil(atLeast / sizes.length))),
    places: new Map<number, { position: number; probe: Probe; window: Window }>(),
  }));
  const survivors = kernel.allocate(BATCH * SIDE * SURVIVOR_BYTES);
  const hitsAddress = kernel.allocate(BATCH * 8);

  for (const shelf of store.shelve(ids)) {
    const mosaics = rows.list(shelf.ids);
    const t0 = performance.now();
    const probes = lists.flatMap((list) => {
      const window = list.size.windowIn(shelf.aspect);
      if (!window) return [];
      const probe = probeFor(overlay, window, rarity);
      return [{ ...list, window, probe, tests: rows.put(probe.tests) }];
    });
    times.probe += performance.now() - t0;
    const hits = kernel.ints(hitsAddress, BATCH * 2);
    for (let first = 0; first < shelf.ids.length; first += BATCH) {
      const count = Math.min(BATCH, shelf.ids.length - first);
      for (const { nearest, places, window, probe, tests } of probes) {
        // A full list takes only better scores, or a blank wall would match without end.
        const limit = Math.min(WORST_SUM, Math.floor((nearest.limit - 1) / 256));
        if (limit < 0) continue;
        const { levels, columns } = probe;
        const batch = mosaics + first * 4;
        const found = kernel.exports.slide(
          batch,
          count,
          tests,
          levels,
          columns,
          probe.rows,
          limit,
          survivors,
          hitsAddress,
        );
        for (let hit = 0; hit < found; hit++) {
          const score = hits[2 * hit + 1] >> 8;
          if (score >= nearest.limit) continue;
          const id = rows.idAt(hits[2 * hit]);
          nearest.offer(id, score);
          places.set(id, { position: hits[2 * hit + 1] & 255, probe, window });
        }
      }
    }
  }
  return lists.flatMap(({ size, nearest, places }) =>
    nearest.sorted().flatMap(({ id, distance }) => {
      const place = places.get(id);
      if (!place) return [];
      const window = size.windowIn(store.aspect(id)) ?? place.window;
      return [{ id, distance, size, rect: windowAt(place.position, place.probe, window) }];
    }),
  );
}

function fitted(store: MosaicStore, { id, rect, size }: Candidate, steps: readonly number[]): Candidate {
  const longer = Math.max(rect[2], rect[3]);
  const [wider, taller] = [rect[2] / longer, rect[3] / longer];
  const zoom: Move = [-wider, -taller, 2 * wider, 2 * taller];
  store.overlay.setMosaic(store.rows.row(id));
  return { id, size, ...store.overlay.descend(rect, size.zooms ? [...SHIFTS, zoom] : SHIFTS, steps) };
}

/** The `count` photos that hold the query best, nearest first. */
export function slide(
  store: MosaicStore,
  query: Sheet,
  sizes: readonly Size[],
  ids: Int32Array,
  count: number,
): Located[] {
  store.overlay.setPicture(query);
  const t0 = performance.now();
  const candidates = store.rows.withScratch(() => shortlist(store, sizes, ids, count));
  const t1 = performance.now();
  const rough = candidates.map((candidate) => fitted(store, candidate, ROUGH_STEPS)).sort(byDistance);
  const t2 = performance.now();
  const fine = rough.map((candidate, rank) =>
    rank < rough.length * T.keep ? fitted(store, candidate, FINE_STEPS) : candidate,
  );
  times.slide += t1 - t0;
  times.rough += t2 - t1;
  times.fine += performance.now() - t2;
  times.last = fine;

  const best = new Map<number, Located>();
  for (const { id, distance, rect } of fine.sort(byDistance)) {
    if (best.size === count) break;
    if (!best.has(id)) best.set(id, { id, distance, rect: intersection(rect, WHOLE) });
  }
  return [...best.values()];
}
