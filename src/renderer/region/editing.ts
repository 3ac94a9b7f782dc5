// What the picker's gestures do to a region.
import type { Rect, Region } from '../../shared/contract/query.ts';
import { area, boundsOf, cellRect, intersection, isTooSmall, quadrantRect } from '../../shared/regions.ts';

/** Names and weights. No quadrant lies inside another. */
export type Quadrants = Record<string, number>;
export type Point = readonly [x: number, y: number];

/** A new quadrant starts half-way, so that it can be made to count for more or for less. */
export const WEIGHTS = { min: 0.1, initial: 0.5, max: 1, step: 0.1 };

const FINEST_LEVEL = 3;

export const clamp = (value: number, min = 0, max = 1): number => Math.min(max, Math.max(min, value));

export const quadrantsOf = (region: Region): Quadrants => ('quadrants' in region ? region.quadrants : {});

export const rectsOf = (region: Region): Rect[] =>
  'rect' in region ? [region.rect] : Object.keys(region.quadrants).map(quadrantRect);

export const isEmpty = (region: Region): boolean => rectsOf(region).length === 0;

export const isSearchable = (region: Region): boolean => !isEmpty(region) && !isTooSmall(boundsOf(rectsOf(region)));

/** An SVG path in fractions of the photo. */
export const pathOf = (rects: readonly Rect[]): string =>
  rects.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join('');

/** An SVG path round the outside of one rectangle, or of quadrants that may touch. */
export function outlineOf(rects: readonly Rect[]): string {
  if (rects.length === 1) return pathOf(rects);
  const edges = new Set<string>();
  for (const name of rects.flatMap((rect) => quadrantsUnder(rect, FINEST_LEVEL))) {
    const [x, y, side] = quadrantRect(name);
    // An edge that two cells share lies inside the shape.
    for (const edge of [`${x} ${y}h`, `${x} ${y}v`, `${x} ${y + side}h`, `${x + side} ${y}v`]) {
      if (!edges.delete(`M${edge}${side}`)) edges.add(`M${edge}${side}`);
    }
  }
  return [...edges].join('');
}

/** The names of a level's quadrants, in reading order. Level 1 is the 2×2 grid. */
export function namesAt(level: number): string[] {
  const side = 2 ** level;
  return Array.from({ length: side * side }, (_, cell) => {
    const [column, row] = [cell % side, Math.floor(cell / side)];
    let name = '0';
    for (let bit = level - 1; bit >= 0; bit--) name += 2 * ((row >> bit) & 1) + ((column >> bit) & 1);
    return name;
  });
}

/** The selected quadrant that is this one or holds it. */
export const holderOf = (quadrants: Quadrants, name: string): string | undefined =>
  Object.keys(quadrants).find((selected) => name.startsWith(selected));

/** Taking a small quadrant out of a larger one leaves the rest of the larger one selected. */
function without(quadrants: Quadrants, name: string): Quadrants {
  const holder = holderOf(quadrants, name);
  const kept = Object.entries(quadrants).filter(([selected]) => selected !== holder && !selected.startsWith(name));
  for (let depth = holder?.length ?? name.length; holder && depth < name.length; depth++) {
    for (const child of '0123') if (child !== name[depth]) kept.push([name.slice(0, depth) + child, quadrants[holder]]);
  }
  return Object.fromEntries(kept);
}

export function withSelected(quadrants: Quadrants, names: readonly string[], selected: boolean): Quadrants {
  return names.reduce((now, name) => {
    if (!selected) return without(now, name);
    return holderOf(now, name) ? now : { ...without(now, name), [name]: WEIGHTS.initial };
  }, quadrants);
}

export function rectBetween([x1, y1]: Point, [x2, y2]: Point): Rect {
  return [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)];
}

/** Of `side` × `side` cells in reading order, the one at a point. */
export function cellIndex([x, y]: Point, side: number): number {
  const along = (fraction: number) => clamp(Math.floor(fraction * side), 0, side - 1);
  return along(y) * side + along(x);
}

export const cellAt = (point: Point, level: number): number => cellIndex(point, 2 ** level);

/** The quadrants of a level that lie mostly inside a rectangle, or else the one at its centre. */
export function quadrantsUnder(rect: Rect, level: number): string[] {
  const names = namesAt(level);
  const covered = names.filter((name) => area(intersection(quadrantRect(name), rect)) * names.length >= 0.5);
  return covered.length > 0 ? covered : [names[cellAt([rect[0] + rect[2] / 2, rect[1] + rect[3] / 2], level)]];
}

/** The block of quadrants that has these two cells at opposite corners. */
export const quadrantsBetween = (from: number, to: number, level: number): string[] =>
  quadrantsUnder(boundsOf([cellRect(from, 2 ** level), cellRect(to, 2 ** level)]), level);

/** Selects or deselects the block of a level's quadrants between two cells. It takes the place of a rectangle. */
export const swept = (region: Region, level: number, [from, to]: number[], selected: boolean): Region => ({
  quadrants: withSelected(quadrantsOf(region), quadrantsBetween(from, to, level), selected),
});

export const isSelected = (region: Region, level: number, cell: number): boolean =>
  holderOf(quadrantsOf(region), namesAt(level)[cell]) !== undefined;

export function moved([x, y, width, height]: Rect, [dx, dy]: Point): Rect {
  return [clamp(x + dx, 0, 1 - width), clamp(y + dy, 0, 1 - height), width, height];
}

/** Moves the edges that a handle names by their compass points, as `nw`. An edge may pass its opposite. */
export function resized([x, y, width, height]: Rect, handle: string, [dx, dy]: Point): Rect {
  const edge = (point: string, at: number, by: number) => clamp(handle.includes(point) ? at + by : at);
  return rectBetween([edge('w', x, dx), edge('n', y, dy)], [edge('e', x + width, dx), edge('s', y + height, dy)]);
}

/** Each quadrant's share of the weights. */
export function sharesOf(quadrants: Quadrants): Record<string, number> {
  const total = Object.values(quadrants).reduce((sum, weight) => sum + weight, 0);
  return Object.fromEntries(Object.entries(quadrants).map(([name, weight]) => [name, weight / total]));
}
