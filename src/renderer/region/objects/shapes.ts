// The geometry of a photo's objects. They are counted from 0, the largest first.
import type { Rect } from '../../../shared/contract/query.ts';
import type { ObjectMap } from '../../../shared/contract/regions.ts';
import { cellIndex, type Point } from '../editing.ts';

export function objectAt({ side, cells }: ObjectMap, point: Point): number | undefined {
  const label = cells[cellIndex(point, side)];
  return label > 0 ? label - 1 : undefined;
}

/** Corners are averaged with so many on either side, which turns the cells' steps into curves. */
const SMOOTHING = 3;
/** In edges of cells. A shorter loop is a speck or a pinhole. */
const MIN_LOOP = 20;

/** The loops of corners round an object's cells. A corner is numbered in reading order. */
function loopsOf({ side, cells }: ObjectMap, object: number): number[][] {
  const isInside = (x: number, y: number) => x >= 0 && x < side && cells[y * side + x] === object + 1;
  const next = new Map<number, number[]>();
  for (let cell = 0; cell < cells.length; cell++) {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    if (!isInside(x, y)) continue;
    const first = y * (side + 1) + x;
    const corners = [first, first + 1, first + side + 2, first + side + 1];
    const beyond = [isInside(x, y - 1), isInside(x + 1, y), isInside(x, y + 1), isInside(x - 1, y)];
    for (const [edge, from] of corners.entries()) {
      if (!beyond[edge]) next.set(from, [...(next.get(from) ?? []), corners[(edge + 1) % 4]]);
    }
  }
  return [...next.keys()].map((start) => {
    const loop: number[] = [];
    for (let corner = next.get(start)?.pop(); corner !== undefined; corner = next.get(corner)?.pop()) loop.push(corner);
    return loop;
  });
}

/** An SVG path in fractions of the photo. */
export function outlineOfObject(map: ObjectMap, object: number): string {
  const loops = loopsOf(map, object);
  const shortest = Math.min(MIN_LOOP, Math.max(1, ...loops.map(({ length }) => length)));
  const pointAt = (loop: number[], index: number) => {
    const near = Array.from({ length: 2 * SMOOTHING + 1 }, (_, step) => loop[(index + step) % loop.length]);
    const mean = (along: (corner: number) => number) =>
      (near.reduce((sum, corner) => sum + along(corner), 0) / near.length / map.side).toFixed(4);
    return `${mean((corner) => corner % (map.side + 1))} ${mean((corner) => Math.floor(corner / (map.side + 1)))}`;
  };
  return loops
    .filter(({ length }) => length >= shortest)
    .map((loop) => `M${loop.map((_, index) => pointAt(loop, index)).join('L')}z`)
    .join('');
}

/** As "top left", for those who cannot see the outline. */
export function positionOf([x, y, width, height]: Rect): string {
  const third = (centre: number) => Math.min(2, Math.floor(3 * centre));
  return `${['top', 'middle', 'bottom'][third(y + height / 2)]} ${['left', 'centre', 'right'][third(x + width / 2)]}`;
}
