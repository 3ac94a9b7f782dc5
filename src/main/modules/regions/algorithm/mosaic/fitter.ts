import type { Rect } from '../../../../../shared/contract/query.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { resample } from '../../../../compute/resample.ts';
import { type Pattern, weightMap } from '../pattern.ts';
import { fitterKernel } from './generated/fitter.ts';
import { CELLS, CHANNELS, opponentColours, PLANES_BYTES, SIDE, ZERO } from './mosaic.ts';

const VECTOR = 16;
const MAX_PICTURE = 128;
const MAX_GRID = 32;
/** How much brighter or darker a copy may be at no cost. */
const GAIN = 1.2;
const MAX_MOVES = 4;
/** In levels: compression leaves a grey picture's channels no further apart. */
const GREY_TOLERANCE = 3;
/** The side of the grid that a query is fitted to mosaics as. */
export const QUERY_GRID_SIDE = 48;

/** A square picture, or grid, of `opponentColours`. Its weights are the square roots of those that count. */
export interface ColourGrid {
  side: number;
  colours: Float32Array;
  /** Set on a grey query, which is then compared with the lightness of a photo alone. */
  ignoresColour?: boolean;
}

export function isGrey({ rgb }: Pixels): boolean {
  return rgb.every((value, at) => Math.abs(value - rgb[at - (at % 3) + 1]) <= GREY_TOLERANCE);
}

export function withoutColour({ side, colours }: ColourGrid): ColourGrid {
  return { side, colours: colours.map((value, at) => (at % 4 === 1 || at % 4 === 2 ? 0 : value)) };
}

export function toColourGrid(square: Pixels): ColourGrid {
  return { side: square.width, colours: opponentColours(square) };
}

/** `region` shows the bounding rectangle of the selection, whose weights the grid takes. */
export function patternGrid(region: Pixels, { parts, bounds }: Pattern, side: number): ColourGrid {
  const grid = toColourGrid(resample(region, { width: side, height: side }));
  weightMap(parts, bounds, side).forEach((weight, pixel) => {
    grid.colours[pixel * 4 + 3] = Math.sqrt(weight);
  });
  return grid;
}

/** Where the picture lies on the grid, in fractions of the grid, and how badly it fits there. */
export interface Fit {
  rect: Rect;
  distance: number;
}

/** A way to change a rectangle: by how many steps each of x, y, width and height goes. */
export type Move = readonly [number, number, number, number];
export const SHIFTS: readonly Move[] = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
];

/** Of the picture and the grid, the smaller stays inside the larger. */
const inside = (start: number, length: number) =>
  Math.max(Math.min(0, 1 - length), Math.min(Math.max(0, 1 - length), start));

/** Fits a picture to a grid of cells, to a fraction of a cell. It holds one picture and one grid at a time. */
export class GridFitter {
  readonly kernel = fitterKernel();
  readonly #colours = this.kernel.allocate(MAX_PICTURE ** 2 * VECTOR);
  readonly #sums = this.kernel.allocate((MAX_PICTURE + 2) ** 2 * VECTOR);
  readonly #grid = this.kernel.allocate(MAX_GRID ** 2 * VECTOR);
  readonly #mosaic = this.kernel.allocate(PLANES_BYTES);
  readonly #rangeAddress = this.kernel.allocate(2 * VECTOR);
  readonly #range = this.kernel.floats(this.#rangeAddress, 8);
  readonly #planes = this.kernel.bytes(this.#mosaic, PLANES_BYTES);
  #side = SIDE;
  /** How many channels of a mosaic the picture is compared with. */
  channels = CHANNELS;

  setPicture({ side, colours, ignoresColour }: ColourGrid): void {
    this.channels = ignoresColour ? 1 : CHANNELS;
    this.kernel.floats(this.#colours, colours.length).set(colours);
    this.kernel.exports.setPicture(this.#colours, side, this.#sums);
  }

  setGrid({ side, colours }: ColourGrid): void {
    this.kernel.floats(this.#grid, colours.length).set(colours);
    this.#side = side;
  }

  setMosaic(planes: Uint8Array): void {
    this.#planes.set(planes);
    this.#planes.fill(ZERO[1], this.channels * CELLS);
    this.kernel.exports.unpackMosaic(this.#mosaic, this.#grid);
    this.#side = SIDE;
  }

  /** The least and the greatest means of a box about (x, y) that moves by `dx` and `dy`. The next call overwrites it. */
  rangeOfBox(x: number, y: number, width: number, height: number, dx: number, dy: number): Float32Array {
    this.kernel.exports.rangeOfBox(x, y, width, height, dx, dy, this.#rangeAddress);
    return this.#range;
  }

  /** For each cell of a grid that lies wholly inside the picture at `rect`: the picture's mean there, then the cell. */
  pairsAt(rect: Rect): Float32Array {
    this.misfit(...rect);
    return this.kernel.floats(this.kernel.exports.lastPairs(), this.#side ** 2 * 8);
  }

  misfit(x: number, y: number, width: number, height: number): number {
    const side = this.#side;
    return this.kernel.exports.misfit(this.#grid, side, x * side, y * side, width * side, height * side, GAIN);
  }

  /** The best of `rect` and its eight neighbours at a distance of `cells`. */
  bestNear([x, y, width, height]: Rect, cells: number): Rect {
    let best: Fit | undefined;
    for (let neighbour = 0; neighbour < 9; neighbour++) {
      const left = inside(x + (((neighbour % 3) - 1) * cells) / this.#side, width);
      const top = inside(y + ((Math.floor(neighbour / 3) - 1) * cells) / this.#side, height);
      const distance = this.misfit(left, top, width, height);
      if (!best || distance < best.distance) best = { rect: [left, top, width, height], distance };
    }
    return (best as Fit).rect;
  }

  /** Makes each move, either way, while it helps; first with the first of `steps`, in cells, then with the next. */
  descend(start: Rect, moves: readonly Move[], steps: readonly number[]): Fit {
    let [x, y, width, height] = start;
    x = inside(x, width);
    y = inside(y, height);
    let distance = this.misfit(x, y, width, height);
    for (const cells of steps) {
      for (const move of moves) {
        let step = cells / this.#side;
        for (let tries = 0; tries < MAX_MOVES; tries++) {
          const nextWidth = width + move[2] * step;
          const nextHeight = height + move[3] * step;
          const nextX = inside(x + move[0] * step, nextWidth);
          const nextY = inside(y + move[1] * step, nextHeight);
          const next = this.misfit(nextX, nextY, nextWidth, nextHeight);
          if (next < distance) {
            x = nextX;
            y = nextY;
            width = nextWidth;
            height = nextHeight;
            distance = next;
          } else if (tries === 0) step = -step;
          else break;
        }
      }
    }
    return { rect: [x, y, width, height], distance };
  }
}
