import type { CropBox } from './cropBox.ts';
import { type Layer, Workspace } from './workspace.ts';

export interface Alignment {
  /** The part of the first picture that the second shows. It reaches past 0 and 1 where the second shows more. */
  crop: CropBox;
  /** The root mean square of what is left unexplained, over that of the second picture's slopes. */
  misfit: number;
}

const MAX_STEPS = 7;
/** In cells. */
const CONVERGED_STEP = 0.04;
/** From where the edge would be without trimming. */
const MAX_EDGE_SHIFT = 0.3;

/** Finds the crop in which one picture's brightness best matches another's. */
export class Aligner {
  readonly workspace: Workspace;
  /** `luma` is the first picture, laid over the second; `mask` is 1 where both are known. */
  readonly layers;
  readonly second: Layer;
  /** Each cell's distance from the middle, in half sides. */
  readonly #ramps: [Layer, Layer];

  constructor(side: number) {
    this.workspace = new Workspace(side);
    this.layers = this.workspace.layers(
      'mask',
      'luma',
      'slopeX',
      'slopeY',
      'spreadX',
      'spreadY',
      'curveX',
      'curveY',
      'first',
    );
    this.second = this.workspace.layer();
    this.#ramps = [
      this.workspace.layer((x) => (2 * x + 1) / side - 1),
      this.workspace.layer((_, y) => (2 * y + 1) / side - 1),
    ];
  }

  lay(crop: CropBox): void {
    const { workspace } = this;
    const { side } = workspace;
    const { first, luma, slopeX, slopeY, curveX, curveY, mask } = this.layers;
    workspace.stretch(first, side, crop, luma);
    workspace.differentiate(luma, 'x', slopeX, curveX);
    workspace.differentiate(luma, 'y', slopeY, curveY);
    const start = (from: number, to: number) => Math.max(0, Math.round((side * -from) / (to - from))) + 1;
    const end = (from: number, to: number) => Math.min(side, Math.round((side * (1 - from)) / (to - from))) - 1;
    const [left, top, right, bottom] = crop;
    workspace.drawMask(mask, [start(left, right), start(top, bottom), end(left, right), end(top, bottom)]);
  }

  /** Gauss–Newton, on the four edges. Undefined when the pictures do not line up at all. */
  fit(start: CropBox): Alignment | undefined {
    const { workspace } = this;
    const { mask, luma, slopeX, slopeY, spreadX, spreadY } = this.layers;
    const terms = [mask, luma, slopeX, slopeY, spreadX, spreadY];
    const crop: CropBox = [...start];
    for (let step = 1; ; step++) {
      this.lay(crop);
      workspace.multiply(slopeX, this.#ramps[0], spreadX);
      workspace.multiply(slopeY, this.#ramps[1], spreadY);
      const [, contrast, shiftX, shiftY, growX, growY] = workspace.leastSquares(this.second, terms, mask);
      if (!(contrast > 0)) return undefined;
      const moves = [shiftX - growX, shiftY - growY, shiftX + growX, shiftY + growY];
      let longest = 0;
      for (let edge = 0; edge < 4; edge++) {
        longest = Math.max(longest, Math.abs(moves[edge] / contrast));
        crop[edge] += moves[edge] / contrast / workspace.side;
        if (Math.abs(crop[edge] - (edge >> 1)) > MAX_EDGE_SHIFT) return undefined;
      }
      if (step < MAX_STEPS && longest > CONVERGED_STEP) continue;
      const slopes =
        workspace.unexplainedEnergy(terms.indexOf(slopeX)) + workspace.unexplainedEnergy(terms.indexOf(slopeY));
      return { crop, misfit: Math.sqrt(workspace.unexplainedEnergy(terms.length) / slopes) / contrast };
    }
  }
}
