// How much of a photo is in each of some colours, and how well that fits the shares that were asked for.
import { type ColourShare, type Rgb, squaredDifference, toOklab, toRgb } from '../../../../shared/colours.ts';
import type { Rect } from '../../../../shared/contract/query.ts';
import { intersection, WHOLE } from '../../../../shared/regions.ts';
import { CELLS, colourOfCell, SIDE } from '../../regions/index.ts';

/** A cell this far from a colour counts half: in Oklab, and in levels of RGB, which is stricter about vivid colours. */
const REACH = { oklab: 0.3, rgb: 70 };
/** In Oklab. A colour with more chroma than this is never met by a grey cell, however near. */
export const MIN_CHROMA = 0.025;
const GREY_CHROMA = 0.005;
const FULL = 255;

export const chromaOf = (rgb: Rgb): number => Math.hypot(...toOklab(...rgb).slice(1));

/** From 1 at no difference, through a half at the reach, steeply down. */
const falloff = (squaredShare: number) => 1 / (1 + squaredShare * squaredShare * squaredShare);

/**
 * From 0 for just the shares asked, to 1 for none of the colours. Squares make one missing colour cost more than a
 * little too few of each. Unless the shares are `minimums`, too much of a colour costs too, though less.
 */
export function shareDistance(found: ArrayLike<number>, from: number, wanted: readonly number[], minimums: boolean) {
  let sum = 0;
  for (let colour = 0; colour < wanted.length; colour++) {
    const ratio = found[from + colour] / wanted[colour];
    const miss = ratio < 1 ? 1 - Math.sqrt(ratio) : minimums ? 0 : (1 - 1 / ratio) / 2;
    sum += miss * miss;
  }
  return Math.sqrt(sum / wanted.length);
}

/** Gives each cell of a mosaic to the nearest of some colours, as far as it is near. */
export class ColourCounter {
  readonly #colours;
  /** By a cell's quantised bytes, filled on demand: the colour's number from 1, times 256, plus how much the cell counts. */
  readonly #table = new Uint16Array(1 << 17);

  constructor(colours: readonly ColourShare[]) {
    this.#colours = colours.map(({ colour }) => {
      const rgb = toRgb(colour);
      return { rgb, oklab: toOklab(...rgb), chroma: chromaOf(rgb) };
    });
  }

  #judge(key: number): number {
    const cell = colourOfCell(((key >> 12) << 3) + 3.5, ((key >> 6) & 63) << 2, (key & 63) << 2);
    const seen = toOklab(cell[0], cell[1], cell[2]);
    const cellChroma = Math.sqrt(seen[1] ** 2 + seen[2] ** 2);
    let [best, most] = [0, 0];
    for (let index = 0; index < this.#colours.length; index++) {
      const { rgb, oklab, chroma } = this.#colours[index];
      const levels = (cell[0] - rgb[0]) ** 2 + (cell[1] - rgb[1]) ** 2 + (cell[2] - rgb[2]) ** 2;
      const colourful = chroma < MIN_CHROMA ? 1 : Math.min(1, (cellChroma - GREY_CHROMA) / (chroma / 3));
      const counts =
        colourful * falloff(squaredDifference(seen, oklab) / REACH.oklab ** 2) * falloff(levels / REACH.rgb ** 2);
      if (counts > most) [best, most] = [index, counts];
    }
    this.#table[key] = ((best + 1) << 8) | Math.round(most * FULL);
    return this.#table[key];
  }

  #entryOf(mosaic: Uint8Array, cell: number): number {
    const blue = Math.min(63, (mosaic[CELLS + cell] + 2) >> 2);
    const red = Math.min(63, (mosaic[2 * CELLS + cell] + 2) >> 2);
    const key = ((mosaic[cell] >> 3) << 12) | (blue << 6) | red;
    return this.#table[key] || this.#judge(key);
  }

  /** Each colour's share of the photo. */
  sharesIn(mosaic: Uint8Array): number[] {
    const sums = this.#colours.map(() => 0);
    for (let cell = 0; cell < CELLS; cell++) {
      const entry = this.#entryOf(mosaic, cell);
      sums[(entry >> 8) - 1] += entry & FULL;
    }
    return sums.map((sum) => sum / FULL / CELLS);
  }

  /** The rectangle that has the centre and the spread of the cells in these colours. */
  outlineIn(mosaic: Uint8Array): Rect {
    let [total, x, y, xx, yy] = [0, 0, 0, 0, 0];
    for (let cell = 0; cell < CELLS; cell++) {
      const weight = (this.#entryOf(mosaic, cell) & FULL) ** 2;
      const [column, row] = [((cell % SIDE) + 0.5) / SIDE, (Math.floor(cell / SIDE) + 0.5) / SIDE];
      total += weight;
      x += weight * column;
      y += weight * row;
      xx += weight * column * column;
      yy += weight * row * row;
    }
    if (total === 0) return WHOLE;
    // An evenly filled length has a twelfth of its square as variance.
    const length = (sum: number, squares: number) => Math.sqrt(12 * (squares / total - (sum / total) ** 2) + 1 / CELLS);
    const [width, height] = [length(x, xx), length(y, yy)];
    return intersection([x / total - width / 2, y / total - height / 2, width, height], WHOLE);
  }
}
