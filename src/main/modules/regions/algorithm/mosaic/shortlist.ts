// Slides a cascade of each size over the mosaics, and keeps the best-scoring photos of each.

import { Nearest } from '../../../../compute/nearest.ts';
import { copyIn } from '../../../../compute/scratch.ts';
import type { RegionMatch } from '../pattern.ts';
import { type Cascade, windowAt } from './cascade.ts';
import { SIDE } from './mosaic.ts';
import type { MosaicStore } from './store.ts';
import type { WindowPlan, WindowScale } from './windows.ts';

/** So many mosaics stay in the first-level cache while every cascade passes over them. */
const BATCH = 24;
const SURVIVOR_BYTES = 32;
/** A score is a cascade's sum times this, plus what breaks ties. */
export const SCORE_PER_LEVEL = 256;
const MAX_SCORE = 0xffff;
/** The worst score whose sum has not overflowed. */
const MAX_SUM = 0xfeff;
/** A smaller library has time for more leeway. */
const LARGE_LIBRARY = 60_000;

export interface CandidateWindow extends RegionMatch {
  size: WindowScale;
}

/** One cascade, or none, for each size of the plan. */
export type CascadesFor = (aspect: number) => (Cascade | undefined)[];

class Shortlist {
  readonly nearest: Nearest;
  readonly #size: WindowScale;
  readonly #positions = new Map<number, { position: number; cascade: Cascade }>();

  constructor(size: WindowScale, count: number) {
    this.#size = size;
    this.nearest = new Nearest(Math.max(size.shortlist, count));
  }

  offer(id: number, hit: number, cascade: Cascade): void {
    if (hit >> 8 >= this.nearest.limit) return;
    this.nearest.offer(id, hit >> 8);
    this.#positions.set(id, { position: hit & 255, cascade });
  }

  candidates(store: MosaicStore): CandidateWindow[] {
    return this.nearest.sorted().flatMap(({ id, distance }) => {
      const best = this.#positions.get(id);
      if (!best) return [];
      const window = this.#size.windowIn(store.aspect(id)) ?? best.cascade.window;
      return [{ id, distance, size: this.#size, rect: windowAt(best.position, best.cascade, window) }];
    });
  }
}

/** At least `count` photos, if there are as many, some at several sizes. It allocates scratch memory. */
export function shortlist(
  store: MosaicStore,
  { sizes, leeway }: WindowPlan,
  cascadesFor: CascadesFor,
  ids: Int32Array,
  count: number,
): CandidateWindow[] {
  const { rows } = store;
  const { prefetch, slide } = rows.kernel.exports;
  const lists = sizes.map((size, index) => new Shortlist(size, index === 0 ? count : Math.ceil(count / sizes.length)));
  const behind = leeway * SCORE_PER_LEVEL * Math.max(1, LARGE_LIBRARY / rows.slots.count);
  const survivors = rows.kernel.allocate(BATCH * SIDE * SURVIVOR_BYTES);
  const hitsAddress = rows.kernel.allocate(BATCH * 8);

  for (const group of store.groupByShape(ids)) {
    const mosaics = rows.list(group.ids);
    const cascades = cascadesFor(group.aspect).flatMap((cascade, index) =>
      cascade ? [{ cascade, list: lists[index], tests: copyIn(rows.kernel, cascade.tests) }] : [],
    );
    const hits = rows.kernel.ints(hitsAddress, BATCH * 2);
    for (let first = 0; first < group.ids.length; first += BATCH) {
      const [batch, length] = [mosaics + first * 4, Math.min(BATCH, group.ids.length - first)];
      prefetch(batch, length);
      const cutOff = 2 * lists.reduce((least, list) => Math.min(least, list.nearest.limit), Infinity) + behind;
      for (const { cascade, list, tests } of cascades) {
        // A full list takes only better scores, or a blank wall would match without end.
        const wanted = list.nearest.limit === Infinity ? MAX_SCORE : Math.min(MAX_SUM, list.nearest.limit - 1);
        const limit = Math.min(wanted, list === lists[0] ? Infinity : cutOff);
        if (limit < 0) continue;
        const found = slide(
          batch,
          length,
          tests,
          cascade.stages,
          cascade.columns,
          cascade.rows,
          limit,
          survivors,
          hitsAddress,
        );
        for (let hit = 0; hit < found; hit++) list.offer(rows.idAt(hits[2 * hit]), hits[2 * hit + 1], cascade);
      }
    }
  }
  return lists.flatMap((list) => list.candidates(store));
}
