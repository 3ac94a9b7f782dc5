import { Canvas, type Plane } from './canvas.ts';
import type { Frame } from './frame.ts';

export interface Fit {
  /** The part of the first picture that the second shows. It reaches past 0 and 1 where the second shows more. */
  frame: Frame;
  /** The root mean square of what is left unexplained, over that of the second picture's slopes. */
  misfit: number;
}

const MAX_STEPS = 7;
/** In cells. */
const SETTLED = 0.04;
/** From where the edge would be without trimming. */
const FURTHEST_EDGE = 0.3;

/** Finds the frame in which one picture's brightness best matches another's. */
export class Alignment {
  readonly canvas: Canvas;
  /** `rest` starts as the second picture; `luma` is the first, laid over it; `mask` is 1 where both are known. */
  readonly planes;
  readonly second: Plane;
  /** Each cell's distance from the middle, in half sides. */
  readonly #ramps: [Plane, Plane];

  constructor(side: number) {
    this.canvas = new Canvas(side);
    this.planes = this.canvas.planes(
      'mask',
      'rest',
      'one',
      'luma',
      'slopeX',
      'slopeY',
      'spreadX',
      'spreadY',
      'curveX',
      'curveY',
      'first',
    );
    this.second = this.canvas.plane();
    this.#ramps = [
      this.canvas.plane((x) => (2 * x + 1) / side - 1),
      this.canvas.plane((_, y) => (2 * y + 1) / side - 1),
    ];
  }

  lay(frame: Frame): void {
    const { canvas } = this;
    const { side } = canvas;
    const { first, luma, slopeX, slopeY, curveX, curveY, mask, one, rest } = this.planes;
    canvas.stretch(first, side, frame, luma);
    canvas.differentiate(luma, 'x', slopeX, curveX);
    canvas.differentiate(luma, 'y', slopeY, curveY);
    canvas.copy(this.second, rest);
    const start = (from: number, to: number) => Math.max(0, Math.round((side * -from) / (to - from))) + 1;
    const end = (from: number, to: number) => Math.min(side, Math.round((side * (1 - from)) / (to - from))) - 1;
    const [left, top, right, bottom] = frame;
    canvas.drawMask(mask, [start(left, right), start(top, bottom), end(left, right), end(top, bottom)]);
    canvas.copy(mask, one);
  }

  /** Gauss and Newton's method, on the four edges. Undefined when the pictures do not line up at all. */
  fit(start: Frame): Fit | undefined {
    const { canvas } = this;
    const { rest, mask, one, luma, slopeX, slopeY, spreadX, spreadY } = this.planes;
    const frame: Frame = [...start];
    for (let step = 1; ; step++) {
      this.lay(frame);
      canvas.multiply(slopeX, this.#ramps[0], spreadX);
      canvas.multiply(slopeY, this.#ramps[1], spreadY);
      const terms = [one, luma, slopeX, slopeY, spreadX, spreadY];
      const [, contrast, shiftX, shiftY, growX, growY] = canvas.leastSquares(rest, terms, mask);
      if (!(contrast > 0)) return undefined;
      const moves = [shiftX - growX, shiftY - growY, shiftX + growX, shiftY + growY];
      let longest = 0;
      for (let edge = 0; edge < 4; edge++) {
        longest = Math.max(longest, Math.abs(moves[edge] / contrast));
        frame[edge] += moves[edge] / contrast / canvas.side;
        if (Math.abs(frame[edge] - (edge >> 1)) > FURTHEST_EDGE) return undefined;
      }
      if (step < MAX_STEPS && longest > SETTLED) continue;
      const slopes = canvas.dot(slopeX, slopeX) + canvas.dot(slopeY, slopeY);
      return { frame, misfit: Math.sqrt(canvas.dot(rest, rest) / slopes) / contrast };
    }
  }
}
