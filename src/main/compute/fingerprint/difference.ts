// Aligns one miniature with another, and measures what no trimming or change of tone explains.

import { Aligner, type Alignment } from './alignment.ts';
import { type CropBox, UNTRIMMED } from './cropBox.ts';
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
    this.#layers = this.#aligner.workspace.layers(
      'rest',
      'colour',
      'square',
      'cube',
      'blue',
      'red',
      'blueSquare',
      'redSquare',
    );
  }

  /** Takes the two pictures' brightness, which starts each miniature. */
  #load({ first, second, orientation }: MiniaturePair): void {
    const aligner = this.#aligner;
    const { workspace } = aligner;
    workspace.unpack(first, 0, workspace.side, orientation, aligner.layers.first);
    workspace.unpack(second, 0, workspace.side, 0, aligner.second);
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
    const { workspace, layers, second } = this.#aligner;
    const { mask, luma, curveX, curveY } = layers;
    const { rest, square, cube, blue, red, blueSquare, redSquare } = this.#layers;
    const recolouring = Math.hypot(this.#layColour(pair, crop, 0, blue), this.#layColour(pair, crop, 1, red));
    this.#aligner.lay(crop);
    // The powers of levels that lie far from zero are too alike for the normal equations.
    const area = workspace.dot(mask, mask);
    for (const layer of [luma, blue, red]) workspace.addScaled(mask, -workspace.dot(layer, mask) / area, layer);
    workspace.multiply(luma, luma, square);
    workspace.multiply(luma, square, cube);
    workspace.multiply(blue, blue, blueSquare);
    workspace.multiply(red, red, redSquare);
    // A curve of brightness, another weighing of the colours, and a change of sharpness.
    const terms = [mask, luma, square, cube, blue, red, blueSquare, redSquare, curveX, curveY];
    const weights = workspace.leastSquares(second, terms, mask);
    workspace.copy(second, rest);
    for (const [index, term] of terms.entries()) workspace.addScaled(term, -weights[index], rest);
    return { crop, ...this.#measure(), recolouring };
  }

  /** Draws one colour plane of the first picture, and returns how far the second's is from a multiple of it. */
  #layColour({ first, second, orientation }: MiniaturePair, crop: CropBox, channel: number, target: Layer): number {
    const { workspace, layers } = this.#aligner;
    const { colour, rest } = this.#layers;
    const [start, side] = [workspace.cells * (1 + channel / 4), workspace.side / 2];
    workspace.unpack(second, start, side, 0, colour);
    workspace.stretch(colour, side, UNTRIMMED, rest);
    workspace.unpack(first, start, side, orientation, colour);
    workspace.stretch(colour, side, crop, target);
    workspace.multiply(target, layers.mask, target);
    workspace.multiply(rest, layers.mask, rest);
    const shared = Math.max(0, workspace.dot(target, rest)) ** 2 / (workspace.dot(target, target) + 1);
    return Math.sqrt(Math.max(0, workspace.dot(rest, rest) - shared) / workspace.cells);
  }

  /** From cell to cell, so that a slow drift of tone counts for little. */
  #measure(): Pick<Difference, 'residue' | 'worstBlock'> {
    const { workspace, layers, second } = this.#aligner;
    const { rest, square, cube } = this.#layers;
    const unexplained = workspace.blockRoughness(rest, layers.mask, square);
    const detail = workspace.blockRoughness(second, layers.mask, cube);
    let [allUnexplained, allDetail, worst] = [0, 0, 0];
    for (let block = 0; block < detail.length; block++) {
      allUnexplained += unexplained[block];
      allDetail += detail[block];
      worst = Math.max(
        worst,
        unexplained[block] / (2 * (BLOCK * NOISE.levels) ** 2 + NOISE.share ** 2 * detail[block]),
      );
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
