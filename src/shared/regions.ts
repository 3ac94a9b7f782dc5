// The geometry of regions, which the picker and the searches must agree on.
import type { Rect } from './contract/query.ts';

export const WHOLE: Rect = [0, 0, 1, 1];

/** Of the photo. A smaller area is less than one cell of the mosaic. */
const MIN_AREA = 1 / 256;
const MIN_SIDE = 1 / 40;

export const area = (rect: Rect): number => rect[2] * rect[3];

export const isTooSmall = (rect: Rect): boolean => area(rect) < MIN_AREA || Math.min(rect[2], rect[3]) < MIN_SIDE;

/** The rectangle that is to `outer` what `inner` is to the whole photo. */
export function nested(outer: Rect, inner: Rect): Rect {
  return [outer[0] + inner[0] * outer[2], outer[1] + inner[1] * outer[3], inner[2] * outer[2], inner[3] * outer[3]];
}

/** The inverse of `nested`: `rect` in fractions of `outer`. */
export function relativeTo(outer: Rect, rect: Rect): Rect {
  return [(rect[0] - outer[0]) / outer[2], (rect[1] - outer[1]) / outer[3], rect[2] / outer[2], rect[3] / outer[3]];
}

export function contains(outer: Rect, inner: Rect): boolean {
  const fits = (axis: number) =>
    inner[axis] >= outer[axis] && inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2];
  return fits(0) && fits(1);
}

export function intersection(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [right, bottom] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return [x, y, Math.max(0, right - x), Math.max(0, bottom - y)];
}

/** Intersection over union. */
export function intersectionOverUnion(a: Rect, b: Rect): number {
  const shared = area(intersection(a, b));
  return shared / (area(a) + area(b) - shared);
}

/** The minimum bounding rectangle. */
export function boundsOf(rects: readonly Rect[]): Rect {
  const x = Math.min(...rects.map((rect) => rect[0]));
  const y = Math.min(...rects.map((rect) => rect[1]));
  const right = Math.max(...rects.map((rect) => rect[0] + rect[2]));
  const bottom = Math.max(...rects.map((rect) => rect[1] + rect[3]));
  return [x, y, right - x, bottom - y];
}

/** One of `side` × `side` equal cells, in reading order. */
export function cellRect(cell: number, side: number): Rect {
  return [(cell % side) / side, Math.floor(cell / side) / side, 1 / side, 1 / side];
}

export function quadrantRect(name: string): Rect {
  return [...name.slice(1)].reduce((rect, child) => nested(rect, cellRect(Number(child), 2)), WHOLE);
}
