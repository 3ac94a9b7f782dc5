// Lays one miniature over another, and measures what no trimming or change of tone explains.

import { Alignment, type Fit } from './alignment.ts';
import type { Plane } from './canvas.ts';
import { type Frame, UNTRIMMED } from './frame.ts';
import { FLIPPED, MIRRORED, TRANSPOSED } from './key.ts';
import { NEUTRAL } from './miniature.ts';

export interface Difference {
  frame: Frame;
  /** What is left unexplained, as a share of the picture's detail. */
  residue: number;
  /** The same in the worst block of cells, where 1 is what compression and resampling usually leave. */
  worstBlock: number;
  /** The change of colour that a change of saturation does not explain, in levels. */
  recolouring: number;
}

export type Limits = Partial<Pick<Difference, 'residue' | 'worstBlock' | 'recolouring'>>;

export function isWithin(difference: Difference, limits: Limits): boolean {
  const { residue = Infinity, worstBlock = Infinity, recolouring = Infinity } = limits;
  return difference.residue <= residue && difference.worstBlock <= worstBlock && difference.recolouring <= recolouring;
}

const BLOCK = 4;
/** What a copy differs by from cell to cell: in grey levels, and as a share of the detail there. */
const NOISE = { levels: 1.5, share: 0.15 };

/** Reads a square of bytes, turned to an orientation, as levels about zero. */
function unpack(bytes: Uint8Array, start: number, side: number, orientation: number, values: Float32Array): void {
  let [origin, across, down] = orientation & TRANSPOSED ? [start, side, 1] : [start, 1, side];
  if (orientation & MIRRORED) [origin, across] = [origin + (side - 1) * across, -across];
  if (orientation & FLIPPED) [origin, down] = [origin + (side - 1) * down, -down];
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) values[y * side + x] = bytes[origin + y * down + x * across] - NEUTRAL;
  }
}

/** Two miniatures, and the orientation that turns the first to match the second. */
export interface Pairing {
  first: Uint8Array;
  second: Uint8Array;
  orientation: number;
}

export class Overlay {
  readonly #alignment: Alignment;
  readonly #planes;

  constructor(side: number) {
    this.#alignment = new Alignment(side);
    this.#planes = this.#alignment.canvas.planes('colour', 'square', 'cube', 'blue', 'red', 'blueSquare', 'redSquare');
  }

  /** Takes the two pictures' brightness, which starts each miniature. */
  #load({ first, second, orientation }: Pairing): void {
    const alignment = this.#alignment;
    const { canvas } = alignment;
    unpack(first, 0, canvas.side, orientation, canvas.values(alignment.planes.first));
    unpack(second, 0, canvas.side, 0, canvas.values(alignment.second));
  }

  fit(pairing: Pairing, start: Frame): Fit | undefined {
    this.#load(pairing);
    return this.#alignment.fit(start);
  }

  /** In the frame that fits best, sought from `start`. */
  compare(pairing: Pairing, start: Frame): Difference | undefined {
    const fit = this.fit(pairing, start);
    return fit && this.#differenceIn(pairing, fit.frame);
  }

  compareUntrimmed(pairing: Pairing): Difference {
    this.#load(pairing);
    this.#alignment.lay(UNTRIMMED);
    return this.#differenceIn(pairing, UNTRIMMED);
  }

  #differenceIn(pairing: Pairing, frame: Frame): Difference {
    const { canvas, planes } = this.#alignment;
    const { rest, mask, one, luma, curveX, curveY } = planes;
    const { square, cube, blue, red, blueSquare, redSquare } = this.#planes;
    const recolouring = Math.hypot(this.#layColour(pairing, frame, 0, blue), this.#layColour(pairing, frame, 1, red));
    this.#alignment.lay(frame);
    canvas.multiply(luma, luma, square);
    canvas.multiply(luma, square, cube);
    canvas.multiply(blue, blue, blueSquare);
    canvas.multiply(red, red, redSquare);
    // A curve of brightness, another weighing of the colours, and a change of sharpness.
    canvas.leastSquares(rest, [one, luma, square, cube, blue, red, blueSquare, redSquare, curveX, curveY], mask);
    return { frame, ...this.#measure(), recolouring };
  }

  /** Draws one colour plane of the first picture, and returns how far the second's is from a multiple of it. */
  #layColour({ first, second, orientation }: Pairing, frame: Frame, channel: number, target: Plane): number {
    const { canvas, planes } = this.#alignment;
    const { colour } = this.#planes;
    const [start, side] = [canvas.cells * (1 + channel / 4), canvas.side / 2];
    unpack(second, start, side, 0, canvas.values(colour));
    canvas.stretch(colour, side, UNTRIMMED, planes.rest);
    unpack(first, start, side, orientation, canvas.values(colour));
    canvas.stretch(colour, side, frame, target);
    canvas.multiply(target, planes.mask, target);
    canvas.multiply(planes.rest, planes.mask, planes.rest);
    const shared = Math.max(0, canvas.dot(target, planes.rest)) ** 2 / (canvas.dot(target, target) + 1);
    return Math.sqrt(Math.max(0, canvas.dot(planes.rest, planes.rest) - shared) / canvas.cells);
  }

  /** From cell to cell, so that a slow drift of tone counts for little. */
  #measure(): Pick<Difference, 'residue' | 'worstBlock'> {
    const { canvas, planes, second } = this.#alignment;
    const { side } = canvas;
    const [rest, mask, luma] = [canvas.values(planes.rest), canvas.values(planes.mask), canvas.values(second)];
    let [allUnexplained, allDetail, worst] = [0, 0, 0];
    for (let top = 0; top < side; top += BLOCK) {
      for (let left = 0; left < side; left += BLOCK) {
        let unexplained = 0;
        let detail = 0;
        for (let y = top; y < top + BLOCK; y++) {
          for (let at = y * side + left; at < y * side + left + BLOCK; at++) {
            if (mask[at] === 0 || mask[at + side + 1] === 0) continue;
            unexplained += (rest[at] - rest[at + side + 1]) ** 2 + (rest[at + 1] - rest[at + side]) ** 2;
            detail += (luma[at] - luma[at + side + 1]) ** 2 + (luma[at + 1] - luma[at + side]) ** 2;
          }
        }
        allUnexplained += unexplained;
        allDetail += detail;
        worst = Math.max(worst, unexplained / (2 * (BLOCK * NOISE.levels) ** 2 + NOISE.share ** 2 * detail));
      }
    }
    return { residue: Math.sqrt(allUnexplained / allDetail), worstBlock: Math.sqrt(worst) };
  }
}

const bySide = new Map<number, Overlay>();

/** Each holds a kernel, so there is one for each side, made on first use. */
export function overlayOf(side: number): Overlay {
  const overlay = bySide.get(side) ?? new Overlay(side);
  bySide.set(side, overlay);
  return overlay;
}
