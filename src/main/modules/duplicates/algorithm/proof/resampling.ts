// No two programs resize alike: their results lie a fraction of a pixel apart, and one is softer than the other.

import { cholesky, solve } from '../../../../compute/cholesky.ts';
import { lumaAt } from '../../../../compute/luma.ts';
import type { Pixels } from '../../../../compute/pixels.ts';

/** Along one axis, in pixels. The shift grows evenly from `shift - stretch` at one edge to `shift + stretch` at the other. */
export interface Axis {
  shift: number;
  stretch: number;
  blur: number;
}

export interface Resampling {
  x: Axis;
  y: Axis;
}

const UNCHANGED: Axis = { shift: 0, stretch: 0, blur: 0 };
export const NO_RESAMPLING: Resampling = { x: UNCHANGED, y: UNCHANGED };

const MAX_SAMPLES = 60_000;
const STEPS = 2;
/** More than this is a crop, or an edit. */
const MAX_SHIFT = 0.8;
const MAX_BLUR = 0.25;
/** Holds the fit near zero where the picture has too little detail to decide it. */
const DAMPING = 1e4;

const within = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));

/** `position` runs from 0 to 1 across the picture. */
export const shiftAt = ({ shift, stretch }: Axis, position: number): number =>
  within(shift + stretch * (2 * position - 1), MAX_SHIFT);

/** The one shift and blur for the whole picture that bring `reference` nearest to `copy`, by Gauss–Newton. */
export function fitResampling(reference: Pixels, copy: Pixels): Resampling {
  const { width, height } = reference;
  const row = 3 * width;
  /** The brightness of four pixels together, since programs differ most in the finest detail. */
  const level = ({ rgb }: Pixels, at: number) =>
    lumaAt(rgb, at) + lumaAt(rgb, at + 3) + lumaAt(rgb, at + row) + lumaAt(rgb, at + row + 3);
  // An odd stride cannot fall in step with a JPEG's blocks.
  const stride = Math.floor(Math.sqrt((width * height) / MAX_SAMPLES)) | 1;
  const [slopes, curves, levels] = [0, 1, 2].map(() => new Float64Array(3));
  const terms = new Float64Array(6);
  let fit = NO_RESAMPLING;

  for (let step = 0; step < STEPS; step++) {
    const normal = Array.from(terms, (_, term) => new Float64Array(6).fill(DAMPING, term, term + 1));
    const target = new Float64Array(6);
    for (let y = 1; y < height - 2; y += stride) {
      for (let x = 1 + (y % stride); x < width - 2; x += stride) {
        const at = y * row + 3 * x;
        const [shiftX, shiftY] = [shiftAt(fit.x, x / width), shiftAt(fit.y, y / height)];
        for (let line = 0; line < 3; line++) {
          const middle = at + (line - 1) * row;
          const before = level(reference, middle - 3);
          const own = level(reference, middle);
          const after = level(reference, middle + 3);
          slopes[line] = (after - before) / 2;
          curves[line] = after + before - 2 * own;
          levels[line] = own + shiftX * slopes[line] + (shiftX ** 2 / 2 + fit.x.blur) * curves[line];
        }
        const slopeY = (levels[2] - levels[0]) / 2;
        const curveY = levels[2] + levels[0] - 2 * levels[1];
        const error = level(copy, at) - levels[1] - shiftY * slopeY - (shiftY ** 2 / 2 + fit.y.blur) * curveY;
        terms[0] = slopes[1] + shiftX * curves[1];
        terms[1] = terms[0] * ((2 * x) / width - 1);
        terms[2] = curves[1];
        terms[3] = slopeY + shiftY * curveY;
        terms[4] = terms[3] * ((2 * y) / height - 1);
        terms[5] = curveY;
        for (let term = 0; term < 6; term++) {
          target[term] += terms[term] * error;
          for (let other = 0; other <= term; other++) normal[term][other] += terms[term] * terms[other];
        }
      }
    }
    const change = solve(cholesky(normal), target);
    const moved = ({ shift, stretch, blur }: Axis, first: number): Axis => ({
      shift: shift + change[first],
      stretch: stretch + change[first + 1],
      blur: within(blur + change[first + 2], MAX_BLUR),
    });
    fit = { x: moved(fit.x, 0), y: moved(fit.y, 3) };
  }
  return fit;
}
