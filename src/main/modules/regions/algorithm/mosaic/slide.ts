// Finds a query anywhere in the mosaics: probes shortlist photos at each size, and an exact fit ranks those.

import { area, intersection, WHOLE } from '../../../../../shared/regions.ts';
import { byDistance } from '../../../../compute/nearest.ts';
import { withScratch } from '../../../../compute/scratch.ts';
import type { Located, Ranking } from '../selection.ts';
import { CELLS } from './mosaic.ts';
import { type Move, SHIFTS, type Sheet } from './overlay.ts';
import { probeFor, rarityAmong } from './probe.ts';
import { type Candidate, LEVEL, type ProbesFor, shortlist } from './shortlist.ts';
import type { MosaicStore } from './store.ts';
import type { Plan } from './windows.ts';

const RARITY_SAMPLE = 64;
/** A smaller window can fit fairly well in the wrong part of a cell, so it is tried in every part. */
const FEW_CELLS = 30;
/** A candidate whose probe missed by more than this at each level is only alike. The first round does not move it. */
const FAR = 8 * LEVEL;
/** Each round fits a share of the best candidates more finely. Steps are in cells. */
const ROUNDS = [
  { share: 1, steps: [0.3] },
  { share: 0.2, steps: [0.2, 0.1] },
  { share: 0.05, steps: [0.1, 0.05, 0.03] },
];

function refined(
  store: MosaicStore,
  { id, rect, size }: Candidate,
  steps: readonly number[],
  first: boolean,
): Candidate {
  const longer = Math.max(rect[2], rect[3]);
  const [wider, taller] = [rect[2] / longer, rect[3] / longer];
  const zoom: Move = [-wider, -taller, 2 * wider, 2 * taller];
  store.overlay.setMosaic(store.rows.row(id));
  const start = first && area(rect) < FEW_CELLS / CELLS ? store.overlay.bestNear(rect, 1 / 3) : rect;
  return { id, size, ...store.overlay.descend(start, size.zooms ? [...SHIFTS, zoom] : SHIFTS, steps) };
}

/** Ranks photos by the window in each that the query fits best. */
export function slidingRanking(store: MosaicStore, query: Sheet, plan: Plan): Ranking {
  const { rows, overlay } = store;
  const rarity = rarityAmong(rows.slots.sample(RARITY_SAMPLE).map((id) => rows.row(id)));
  const made = new Map<number, ReturnType<ProbesFor>>();
  const probesFor: ProbesFor = (aspect) => {
    const probes =
      made.get(aspect) ??
      plan.sizes
        .map((size) => size.windowIn(aspect))
        .map((window) => window && probeFor(overlay, window, rarity, plan.levels));
    made.set(aspect, probes);
    return probes;
  };

  return (ids, count) => {
    overlay.setPicture(query);
    const candidates = withScratch(rows.kernel, () => shortlist(store, plan, probesFor, ids, count));
    for (const [round, { share, steps }] of ROUNDS.entries()) {
      for (let rank = 0; rank < share * candidates.length; rank++) {
        const stays = round === 0 && candidates[rank].distance > FAR * plan.levels;
        candidates[rank] = refined(store, candidates[rank], stays ? [] : steps, round === 0 && !stays);
      }
      candidates.sort(byDistance);
    }
    const best = new Map<number, Located>();
    for (const { id, distance, rect } of candidates) {
      if (best.size < count && !best.has(id)) best.set(id, { id, distance, rect: intersection(rect, WHOLE) });
    }
    return [...best.values()];
  };
}
