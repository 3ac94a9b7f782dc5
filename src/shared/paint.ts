// Paint on the canvas: a square of RGBA pixels, stretched over the photo whatever its shape.
import type { PaintedPart } from './contract/canvas.ts';
import type { Rect } from './contract/query.ts';
import { PAINT_SIDE } from './limits.ts';
import { boundsOf, cellRect } from './regions.ts';

export type Paint = Uint8ClampedArray<ArrayBuffer>;

export const PAINT_PIXELS = PAINT_SIDE ** 2;

export const blankPaint = (): Paint => new Uint8ClampedArray(4 * PAINT_PIXELS);

export const decodePaint = (base64: string): Paint => {
  const text = atob(base64);
  return blankPaint().map((_, at) => text.charCodeAt(at));
};

/** The paint as a part that lies where it was painted. Undefined if it is all transparent. */
export function toPaintedPart(paint: Paint): Pick<PaintedPart, 'paint' | 'rect' | 'at'> | undefined {
  const painted: Rect[] = [];
  for (let pixel = 0; pixel < PAINT_PIXELS; pixel++) {
    if (paint[4 * pixel + 3] > 0) painted.push(cellRect(pixel, PAINT_SIDE));
  }
  if (painted.length === 0) return undefined;
  const rect = boundsOf(painted).map((fraction) => Math.min(1, fraction)) as Rect;
  return { paint: btoa(String.fromCharCode(...paint)), rect, at: rect };
}

/** The part's paint, moved and stretched to where the part lies now. */
export function placedPaint({ paint, rect, at }: Pick<PaintedPart, 'paint' | 'rect' | 'at'>): Paint {
  const [from, to] = [new Uint32Array(decodePaint(paint).buffer), new Uint32Array(PAINT_PIXELS)];
  const sourcesAlong = (axis: number) =>
    Array.from({ length: PAINT_SIDE }, (_, pixel) => {
      const share = ((pixel + 0.5) / PAINT_SIDE - at[axis]) / at[axis + 2];
      const source = Math.min(PAINT_SIDE - 1, Math.floor((rect[axis] + share * rect[axis + 2]) * PAINT_SIDE));
      return share >= 0 && share < 1 ? source : -1;
    });
  const [columns, rows] = [sourcesAlong(0), sourcesAlong(1)];
  for (const [y, row] of rows.entries()) {
    for (let x = 0; row >= 0 && x < PAINT_SIDE; x++) {
      if (columns[x] >= 0) to[y * PAINT_SIDE + x] = from[row * PAINT_SIDE + columns[x]];
    }
  }
  return new Uint8ClampedArray(to.buffer);
}

/** The share of the canvas that the paint covers. */
export function coverageOf(paint: Paint): number {
  let alpha = 0;
  for (let at = 3; at < paint.length; at += 4) alpha += paint[at];
  return alpha / 255 / PAINT_PIXELS;
}
