// Checks a match against the photo's thumbnail, which tells the same picture from one that has similar colours.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { intersection, nested, relativeTo, WHOLE } from '../../../../../shared/regions.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { resample } from '../../../../compute/resample.ts';
import { type ColourGrid, type GridFitter, type Move, SHIFTS, toColourGrid, withoutColour } from './fitter.ts';

/** The query is compared as a grid of this side. */
export const CHECK_SIDE = 24;
/** The thumbnail is read this far about the mosaic's rectangle, in fractions of it. */
const SURROUNDINGS: Rect = [-0.2, -0.2, 1.4, 1.4];
const SURROUNDINGS_SIZE = { width: 96, height: 96 };
const MOVES: readonly Move[] = [...SHIFTS, [-1, 0, 2, 0], [0, -1, 0, 2]];
/** In cells of the query. */
const STEPS = [1, 0.5, 0.5, 0.25, 0.25, 0.1, 0.05];
/** In squared levels: about what compression adds to a step. */
const NOISE = 2;
/** Every step counts as differing by this much, or two blank areas would be the same picture. */
const MISMATCH_FLOOR = 0.1;
/** The outermost cells may show a little of what surrounds the query. */
const RIM_WEIGHT = 0.25;

export interface Check {
  rect: Rect;
  /** 0 when the fine detail is the same, and about 1 when it is unrelated. */
  mismatch: number;
  /** The share of the query's steps that its detail is spread over: a tenth for one line on a blank page. */
  detail: number;
}

/** The mismatch is like one minus the correlation of the steps between neighbouring cells, from `GridFitter.pairsAt`. */
function compareDetail(pairs: Float32Array, side: number): Omit<Check, 'rect'> {
  let [difference, energy] = [1e-9, 1e-9];
  const heights = { weight: 1e-9, sum: 0, squares: 1e-9 };
  const compare = (cell: number, next: number, share: number) => {
    let [gap, size, own] = [0, 0, 0];
    for (let channel = 0; channel < 3; channel++) {
      const found = pairs[8 * cell + channel] - pairs[8 * next + channel];
      const wanted = pairs[8 * cell + 4 + channel] - pairs[8 * next + 4 + channel];
      gap += (found - wanted) ** 2;
      size += found ** 2 + wanted ** 2;
      own += wanted ** 2;
    }
    const weight = share * Math.min(pairs[8 * cell + 3], pairs[8 * next + 3]);
    // Damps the strongest edges, or a shared horizon would outweigh all else.
    const damping = Math.sqrt(size + NOISE);
    difference += weight * (gap / damping + MISMATCH_FLOOR);
    energy += weight * (size / damping + MISMATCH_FLOOR);
    const height = own / Math.sqrt(own + NOISE);
    heights.weight += weight;
    heights.sum += weight * height;
    heights.squares += weight * height * height;
  };
  for (let line = 0; line < side; line++) {
    for (let step = 0; step < side - 1; step++) {
      const share = Math.min(line, step, side - 1 - line, side - 2 - step) === 0 ? RIM_WEIGHT : 1;
      compare(line * side + step, line * side + step + 1, share);
      compare(step * side + line, (step + 1) * side + line, share);
    }
  }
  // Kish's effective sample size, as a share of the steps.
  return { mismatch: difference / energy, detail: heights.sum ** 2 / heights.squares / heights.weight };
}

/** Fits the query to the thumbnail near `rect`; or, if it may not move, compares it just there. */
export function check(fitter: GridFitter, query: ColourGrid, thumbnail: Pixels, rect: Rect, moves: boolean): Check {
  const surroundings = intersection(nested(rect, SURROUNDINGS), WHOLE);
  const around = toColourGrid(resample(thumbnail, SURROUNDINGS_SIZE, surroundings));
  fitter.setPicture(query.ignoresColour ? withoutColour(around) : around);
  fitter.setGrid(query);
  const fit = fitter.descend(relativeTo(rect, surroundings), MOVES, moves ? STEPS : []);
  const found = intersection(nested(surroundings, relativeTo(fit.rect, WHOLE)), WHOLE);
  // A fit that leaves the query's edge uncovered has no pairs there.
  const covering = relativeTo(intersection(relativeTo(fit.rect, WHOLE), WHOLE), WHOLE);
  return { rect: moves ? found : rect, ...compareDetail(fitter.pairsAt(covering), query.side) };
}
