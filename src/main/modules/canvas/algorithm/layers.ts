// The parts of a canvas, flattened to one picture in which each pixel has a weight.
import type { Rect } from '../../../../shared/contract/query.ts';
import { PAINT_SIDE } from '../../../../shared/limits.ts';
import { blankPaint, coverageOf, PAINT_PIXELS, type Paint } from '../../../../shared/paint.ts';
import { sumOf } from '../../../compute/groups.ts';
import type { Pixels } from '../../../compute/pixels.ts';
import { resample } from '../../../compute/resample.ts';
import { CELLS, SIDE } from '../../regions/index.ts';

/** Five planes of paint pixels: red, green and blue, each times the cover; the cover, from 0 to 1; and the weight. */
export type Layer = Float32Array;

const PLANES = 5;
const PIXELS_A_CELL = PAINT_SIDE / SIDE;

/** Later paint covers earlier. By area alone a small sun would count for nothing, and by part alone a speck for too much. */
export function flatten(paints: readonly { paint: Paint; weight: number }[]): Layer {
  const layer = new Float32Array(PLANES * PAINT_PIXELS);
  for (const { paint, weight } of paints) {
    const density = weight / Math.sqrt(coverageOf(paint) || 1);
    for (let pixel = 0; pixel < PAINT_PIXELS; pixel++) {
      const alpha = paint[4 * pixel + 3] / 255;
      for (let plane = 0; alpha > 0 && plane < PLANES; plane++) {
        // Paint without weight only hides what lies under it.
        const own = weight === 0 ? 0 : plane < 3 ? paint[4 * pixel + plane] : plane === 3 ? 1 : density;
        layer[plane * PAINT_PIXELS + pixel] += alpha * (own - layer[plane * PAINT_PIXELS + pixel]);
      }
    }
  }
  return layer;
}

/** A picture as paint, stretched over `at`. */
export function toPaint(picture: Pixels, [x, y, width, height]: Rect): Paint {
  const edge = (fraction: number) => Math.min(PAINT_SIDE, Math.round(fraction * PAINT_SIDE));
  const [left, top] = [edge(x), edge(y)];
  const size = { width: edge(x + width) - left, height: edge(y + height) - top };
  const [{ rgb }, paint] = [resample(picture, size), blankPaint()];
  for (let pixel = 0; pixel < size.width * size.height; pixel++) {
    const at = 4 * ((top + Math.floor(pixel / size.width)) * PAINT_SIDE + left + (pixel % size.width));
    paint.set(rgb.subarray(3 * pixel, 3 * pixel + 3), at);
    paint[at + 3] = 255;
  }
  return paint;
}

/** The layer's five planes as cells of a mosaic, after a shift by some pixels. */
export function toCells(layer: Layer, dx = 0, dy = 0): Float32Array {
  const cells = new Float32Array(PLANES * CELLS);
  for (let y = Math.max(0, -dy); y < Math.min(PAINT_SIDE, PAINT_SIDE - dy); y++) {
    for (let x = Math.max(0, -dx); x < Math.min(PAINT_SIDE, PAINT_SIDE - dx); x++) {
      const cell = Math.floor((y + dy) / PIXELS_A_CELL) * SIDE + Math.floor((x + dx) / PIXELS_A_CELL);
      for (let plane = 0; plane < PLANES; plane++) {
        cells[plane * CELLS + cell] += layer[plane * PAINT_PIXELS + y * PAINT_SIDE + x] / PIXELS_A_CELL ** 2;
      }
    }
  }
  return cells;
}

/** The colour and the weight of each cell. */
export function toWeightedCells(layer: Layer): { pixels: Pixels; weights: Float32Array } {
  const cells = toCells(layer);
  const rgb = Uint8Array.from({ length: 3 * CELLS }, (_, at) => {
    const cell = Math.floor(at / 3);
    return Math.round(cells[(at % 3) * CELLS + cell] / (cells[3 * CELLS + cell] || 1));
  });
  return { pixels: { width: SIDE, height: SIDE, rgb }, weights: cells.subarray(4 * CELLS) };
}

/** The share of the canvas that the layer covers. */
export const coverOf = (layer: Layer): number =>
  sumOf(layer.subarray(3 * PAINT_PIXELS, 4 * PAINT_PIXELS)) / PAINT_PIXELS;
