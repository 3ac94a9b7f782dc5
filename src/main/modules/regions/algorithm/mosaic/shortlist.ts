// Slides a probe of each size over the mosaics, and keeps the photos that each likes best.

import { Nearest } from '../../../../compute/nearest.ts';
import { copyIn } from '../../../../compute/scratch.ts';
import type { Located } from '../selection.ts';
import { SIDE } from './mosaic.ts';
import { type Probe, windowAt } from './probe.ts';
import type { MosaicStore } from './store.ts';
import type { Plan, Size } from './windows.ts';

/** So many mosaics stay in the first-level cache while every probe passes over them. */
const BATCH = 24;
const SURVIVOR_BYTES = 32;
/** A score is a probe's sum times this, plus what breaks ties. */
export const LEVEL = 256;
const WORST_SCORE = 0xffff;
/** The worst score whose sum has not overflowed. */
const WORST_SUM = 0xfeff;
/** A smaller library has time for more leeway. */
const LARGE_LIBRARY = 60_000;

export interface Candidate extends Located {
  size: Size;
}

/** One probe, or none, for each size of the plan. */
export type ProbesFor = (aspect: number) => (Probe | undefined)[];

class Shortlist {
  readonly nearest: Nearest;
  readonly #size: Size;
  readonly #places = new Map<number, { position: number; probe: Probe }>();

  constructor(size: Size, count: number) {
    this.#size = size;
    this.nearest = new Nearest(Math.max(size.shortlist, count));
  }

  offer(id: number, hit: number, probe: Probe): void {
    if (hit >> 8 >= this.nearest.limit) return;
    this.nearest.offer(id, hit >> 8);
    this.#places.set(id, { position: hit & 255, probe });
  }

  candidates(store: MosaicStore): Candidate[] {
    return this.nearest.sorted().flatMap(({ id, distance }) => {
      const place = this.#places.get(id);
      if (!place) return [];
      const window = this.#size.windowIn(store.aspect(id)) ?? place.probe.window;
      return [{ id, distance, size: this.#size, rect: windowAt(place.position, place.probe, window) }];
    });
  }
}

/** At least `count` photos, if there are as many, some at several sizes. It allocates scratch memory. */
export function shortlist(
  store: MosaicStore,
  { sizes, leeway }: Plan,
  probesFor: ProbesFor,
  ids: Int32Array,
  count: number,
): Candidate[] {
  const { rows } = store;
  const { prefetch, slide } = rows.kernel.exports;
  const lists = sizes.map((size, index) => new Shortlist(size, index === 0 ? count : Math.ceil(count / sizes.length)));
  const behind = leeway * LEVEL * Math.max(1, LARGE_LIBRARY / rows.slots.count);
  const survivors = rows.kernel.allocate(BATCH * SIDE * SURVIVOR_BYTES);
  const hitsAddress = rows.kernel.allocate(BATCH * 8);

  for (const shelf of store.shelve(ids)) {
    const mosaics = rows.list(shelf.ids);
    const probes = probesFor(shelf.aspect).flatMap((probe, index) =>
      probe ? [{ probe, list: lists[index], tests: copyIn(rows.kernel, probe.tests) }] : [],
    );
    const hits = rows.kernel.ints(hitsAddress, BATCH * 2);
    for (let first = 0; first < shelf.ids.length; first += BATCH) {
      const [batch, length] = [mosaics + first * 4, Math.min(BATCH, shelf.ids.length - first)];
      prefetch(batch, length);
      const hopeless = 2 * lists.reduce((least, list) => Math.min(least, list.nearest.limit), Infinity) + behind;
      for (const { probe, list, tests } of probes) {
        // A full list takes only better scores, or a blank wall would match without end.
        const wanted = list.nearest.limit === Infinity ? WORST_SCORE : Math.min(WORST_SUM, list.nearest.limit - 1);
        const limit = Math.min(wanted, list === lists[0] ? Infinity : hopeless);
        if (limit < 0) continue;
        const found = slide(
          batch,
          length,
          tests,
          probe.levels,
          probe.columns,
          probe.rows,
          limit,
          survivors,
          hitsAddress,
        );
        for (let hit = 0; hit < found; hit++) list.offer(rows.idAt(hits[2 * hit]), hits[2 * hit + 1], probe);
      }
    }
  }
  return lists.flatMap((list) => list.candidates(store));
}
