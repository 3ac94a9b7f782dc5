// Finds a query anywhere in the mosaics: cascades shortlist photos at each size, and an exact fit ranks those.

import { area, intersection, WHOLE } from '../../../../../shared/regions.ts';
import { byDistance } from '../../../../compute/nearest.ts';
import { withScratch } from '../../../../compute/scratch.ts';
import type { RegionMatch, RegionRanker } from '../pattern.ts';
import { cascadeFor, cellsOf, cumulativeHistogramsOf } from './cascade.ts';
import { type ColourGrid, type Move, SHIFTS } from './fitter.ts';
import { CELLS } from './mosaic.ts';
import { type CandidateWindow, type CascadesFor, SCORE_PER_LEVEL, shortlist } from './shortlist.ts';
import type { MosaicStore } from './store.ts';
import type { WindowPlan } from './windows.ts';

const HISTOGRAM_SAMPLE = 64;
/** Palettes leave the cascades this many photos, and this many for each that is wanted, to find what is only alike. */
const SLID_OVER = { least: 10_000, each: 8 };
/** A smaller window can fit fairly well in the wrong part of a cell, so it is tried in every part. */
const FEW_CELLS = 30;
/** A candidate whose cascade missed by more than this at each stage is no copy. The first round does not move it. */
const FAR = 8 * SCORE_PER_LEVEL;
/** Each round fits a share of the best candidates more finely. Steps are in cells. */
const ROUNDS = [
  { share: 1, steps: [0.3] },
  { share: 0.2, steps: [0.2, 0.1] },
  { share: 0.05, steps: [0.1, 0.05, 0.03] },
];

function refined(
  store: MosaicStore,
  { id, rect, size }: CandidateWindow,
  steps: readonly number[],
  first: boolean,
): CandidateWindow {
  const longer = Math.max(rect[2], rect[3]);
  const [wider, taller] = [rect[2] / longer, rect[3] / longer];
  const zoom: Move = [-wider, -taller, 2 * wider, 2 * taller];
  store.fitter.setMosaic(store.rows.row(id));
  const start = first && area(rect) < FEW_CELLS / CELLS ? store.fitter.bestNear(rect, 1 / 3) : rect;
  return { id, size, ...store.fitter.descend(start, size.zooms ? [...SHIFTS, zoom] : SHIFTS, steps) };
}

/** In a large library, the photos that have the query's colours at some size. The fitter must hold the query. */
function withColours({ fitter, palettes }: MosaicStore, plan: WindowPlan, ids: Int32Array, count: number): Int32Array {
  const least = Math.max(SLID_OVER.least, SLID_OVER.each * count);
  if (ids.length < 2 * least) return ids;
  // Between them, the windows in a square photo divide the query about as those in any other do.
  const windows = plan.sizes.flatMap((size) => size.windowIn(1) ?? []);
  const sets = windows.map((window) => cellsOf(fitter, window).map(({ colour }) => colour));
  return palettes.having(sets, ids, least);
}

/** Ranks photos by the window in each that the query fits best. */
export function slidingRanker(store: MosaicStore, query: ColourGrid, plan: WindowPlan): RegionRanker {
  const { rows, fitter } = store;
  const cumulative = cumulativeHistogramsOf(rows.slots.sample(HISTOGRAM_SAMPLE).map((id) => rows.row(id)));
  const made = new Map<number, ReturnType<CascadesFor>>();
  const cascadesFor: CascadesFor = (aspect) => {
    const cascades =
      made.get(aspect) ??
      plan.sizes
        .map((size) => size.windowIn(aspect))
        .map((window) => window && cascadeFor(fitter, window, cumulative, plan.stages));
    made.set(aspect, cascades);
    return cascades;
  };

  return (ids, count) => {
    fitter.setPicture(query);
    const likely = withColours(store, plan, ids, count);
    const candidates = withScratch(rows.kernel, () => shortlist(store, plan, cascadesFor, likely, count));
    for (const [round, { share, steps }] of ROUNDS.entries()) {
      for (let rank = 0; rank < share * candidates.length; rank++) {
        const stays = round === 0 && candidates[rank].distance > FAR * plan.stages;
        candidates[rank] = refined(store, candidates[rank], stays ? [] : steps, round === 0 && !stays);
      }
      candidates.sort(byDistance);
    }
    const best = new Map<number, RegionMatch>();
    for (const { id, distance, rect } of candidates) {
      if (best.size < count && !best.has(id)) best.set(id, { id, distance, rect: intersection(rect, WHOLE) });
    }
    return [...best.values()];
  };
}
