// Checks a match against the photo's thumbnail, which tells the same picture from one that has similar colours.
import type { Rect } from '../../../../shared/contract/query.ts';
import type { Pixels } from '../../../features/pixels.ts';
import { resample, WHOLE } from '../../../features/resample.ts';
import { intersection, nested, relativeTo } from '../selection.ts';
import { type Move, type Overlay, SHIFTS, type Sheet, toSheet } from './overlay.ts';

/** The query is compared as a grid of this side. */
export const CHECK_SIDE = 24;
/** The thumbnail is read this far about the mosaic's rectangle, in fractions of it. */
const SURROUNDINGS: Rect = [-0.2, -0.2, 1.4, 1.4];
const SURROUNDINGS_SIZE = { width: 96, height: 96 };
const MOVES: readonly Move[] = [...SHIFTS, [-1, 0, 2, 0], [0, -1, 0, 2]];
/** In cells of the query. */
const STEPS = [1, 0.5, 0.5, 0.25, 0.25, 0.1, 0.05];
/** In squared levels. Without it two blank areas would be the same picture. */
const NOISE = 0.3;

export interface Check {
  rect: Rect;
  /** 0 when the fine detail is the same, and about 1 when it is unrelated. */
  mismatch: number;
}

/** One minus the correlation of the steps between neighbouring cells, from `Overlay.pairsAt`. */
function detailMismatch(pairs: Float32Array, side: number): number {
  let [difference, energy] = [1e-9, 1e-9];
  for (let cell = 0; cell < side * side; cell++) {
    for (const next of [cell % side < side - 1 ? cell + 1 : cell, cell + side]) {
      if (next === cell || next >= side * side) continue;
      const weight = Math.min(pairs[8 * cell + 3], pairs[8 * next + 3]);
      let [gap, size] = [NOISE, NOISE];
      for (let channel = 0; channel < 3; channel++) {
        const found = pairs[8 * cell + channel] - pairs[8 * next + channel];
        const wanted = pairs[8 * cell + 4 + channel] - pairs[8 * next + 4 + channel];
        gap += (found - wanted) ** 2;
        size += found ** 2 + wanted ** 2;
      }
      // Damps the strongest edges, or a shared horizon would outweigh all else.
      difference += (weight * gap) / Math.sqrt(size);
      energy += weight * Math.sqrt(size);
    }
  }
  return difference / energy;
}

/** Fits the query to the thumbnail near `rect`; or, if it may not move, compares it just there. */
export function check(overlay: Overlay, query: Sheet, thumbnail: Pixels, rect: Rect, moves: boolean): Check {
  const surroundings = intersection(nested(rect, SURROUNDINGS), WHOLE);
  overlay.setPicture(toSheet(resample(thumbnail, SURROUNDINGS_SIZE, surroundings)));
  overlay.setGrid(query);
  const fit = overlay.descend(relativeTo(rect, surroundings), MOVES, moves ? STEPS : []);
  const found = intersection(nested(surroundings, relativeTo(fit.rect, WHOLE)), WHOLE);
  // A fit that leaves the query's edge uncovered has no pairs there.
  const covering = relativeTo(intersection(relativeTo(fit.rect, WHOLE), WHOLE), WHOLE);
  return { rect: moves ? found : rect, mismatch: detailMismatch(overlay.pairsAt(covering), query.side) };
}
