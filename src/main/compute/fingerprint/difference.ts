// Aligns one miniature with another, and measures what no trimming or change of tone explains.

import { Aligner, type Alignment } from './alignment.ts';
import { type CropBox, UNTRIMMED } from './cropBox.ts';
import { FLIPPED, MIRRORED, TRANSPOSED } from './key.ts';
import { NEUTRAL } from './miniature.ts';
import type { Layer } from './workspace.ts';

export interface Difference {
  crop: CropBox;
  /** What is left unexplained, as a share of the picture's detail. */
  residue: number;
  /** The same in the worst block of cells, where 1 is what compression and resampling usually leave. */
  worstBlock: number;
  /** The change of colour that a change of saturation does not explain, in levels. */
  recolouring: number;
}

export type DifferenceLimits = Partial<Pick<Difference, 'residue' | 'worstBlock' | 'recolouring'>>;

export function isWithin(difference: Difference, limits: DifferenceLimits): boolean {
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
export interface MiniaturePair {
  first: Uint8Array;
  second: Uint8Array;
  orientation: number;
}

export class MiniatureComparer {
  readonly #aligner: Aligner;
  readonly #layers;

  constructor(side: number) {
    this.#aligner = new Aligner(side);
    this.#layers = this.#aligner.workspace.layers('colour', 'square', 'cube', 'blue', 'red', 'blueSquare', 'redSquare');
  }

  /** Takes the two pictures' brightness, which starts each miniature. */
  #load({ first, second, orientation }: MiniaturePair): void {
    const aligner = this.#aligner;
    const { workspace } = aligner;
    unpack(first, 0, workspace.side, orientation, workspace.values(aligner.layers.first));
    unpack(second, 0, workspace.side, 0, workspace.values(aligner.second));
  }

  fit(pair: MiniaturePair, start: CropBox): Alignment | undefined {
    this.#load(pair);
    return this.#aligner.fit(start);
  }

  /** In the crop that fits best, sought from `start`. */
  compare(pair: MiniaturePair, start: CropBox): Difference | undefined {
    const fit = this.fit(pair, start);
    return fit && this.#differenceIn(pair, fit.crop);
  }

  compareUntrimmed(pair: MiniaturePair): Difference {
    this.#load(pair);
    this.#aligner.lay(UNTRIMMED);
    return this.#differenceIn(pair, UNTRIMMED);
  }

  #differenceIn(pair: MiniaturePair, crop: CropBox): Difference {
    const { workspace, layers } = this.#aligner;
    const { rest, mask, one, luma, curveX, curveY } = layers;
    const { square, cube, blue, red, blueSquare, redSquare } = this.#layers;
    const recolouring = Math.hypot(this.#layColour(pair, crop, 0, blue), this.#layColour(pair, crop, 1, red));
    this.#aligner.lay(crop);
    workspace.multiply(luma, luma, square);
    workspace.multiply(luma, square, cube);
    workspace.multiply(blue, blue, blueSquare);
    workspace.multiply(red, red, redSquare);
    // A curve of brightness, another weighing of the colours, and a change of sharpness.
    workspace.leastSquares(rest, [one, luma, square, cube, blue, red, blueSquare, redSquare, curveX, curveY], mask);
    return { crop, ...this.#measure(), recolouring };
  }

  /** Draws one colour plane of the first picture, and returns how far the second's is from a multiple of it. */
  #layColour({ first, second, orientation }: MiniaturePair, crop: CropBox, channel: number, target: Layer): number {
    const { workspace, layers } = this.#aligner;
    const { colour } = this.#layers;
    const [start, side] = [workspace.cells * (1 + channel / 4), workspace.side / 2];
    unpack(second, start, side, 0, workspace.values(colour));
    workspace.stretch(colour, side, UNTRIMMED, layers.rest);
    unpack(first, start, side, orientation, workspace.values(colour));
    workspace.stretch(colour, side, crop, target);
    workspace.multiply(target, layers.mask, target);
    workspace.multiply(layers.rest, layers.mask, layers.rest);
    const shared = Math.max(0, workspace.dot(target, layers.rest)) ** 2 / (workspace.dot(target, target) + 1);
    return Math.sqrt(Math.max(0, workspace.dot(layers.rest, layers.rest) - shared) / workspace.cells);
  }

  /** From cell to cell, so that a slow drift of tone counts for little. */
  #measure(): Pick<Difference, 'residue' | 'worstBlock'> {
    const { workspace, layers, second } = this.#aligner;
    const { side } = workspace;
    const [rest, mask, luma] = [workspace.values(layers.rest), workspace.values(layers.mask), workspace.values(second)];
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

const bySide = new Map<number, MiniatureComparer>();

/** Each holds a kernel, so there is one for each side, made on first use. */
export function comparerFor(side: number): MiniatureComparer {
  const comparer = bySide.get(side) ?? new MiniatureComparer(side);
  bySide.set(side, comparer);
  return comparer;
}
