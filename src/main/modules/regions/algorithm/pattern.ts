// What the user selected, as weighted rectangles.
import type { Rect, Region } from '../../../../shared/contract/query.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import {
  area,
  boundsOf,
  intersection,
  isTooSmall,
  quadrantRect,
  relativeTo,
  WHOLE,
} from '../../../../shared/regions.ts';
import type { Neighbour } from '../../../compute/nearest.ts';
import type { Pixels } from '../../../compute/pixels.ts';

const MIN_PIXELS = 8;

export interface Part {
  /** A quadrant's name. A free rectangle has none. */
  name?: string;
  rect: Rect;
  weight: number;
}

export interface Pattern {
  parts: Part[];
  /** The minimum bounding rectangle of the parts. */
  bounds: Rect;
}

/** A photo, and where in it the match lies. */
export interface RegionMatch extends Neighbour {
  rect: Rect;
}

/** Gives the `count` of these photos that match a query best, nearest first. */
export type RegionRanker = (ids: Int32Array, count: number) => RegionMatch[];

const WHOLE_PATTERN: Pattern = { parts: [{ rect: WHOLE, weight: 1 }], bounds: WHOLE };

export function partsOf(region: Region): Part[] {
  if ('rect' in region) return [{ rect: intersection(region.rect, WHOLE), weight: 1 }];
  const selected = Object.entries(region.quadrants).filter(([, weight]) => weight > 0);
  return selected.sort().map(([name, weight]) => ({ name, rect: quadrantRect(name), weight }));
}

/** The selection in a picture; without a region, all of it. Refuses one that is too small to search for. */
export function patternOf(picture: Pick<Pixels, 'width' | 'height'>, region?: Region): Pattern {
  const parts = region ? partsOf(region) : WHOLE_PATTERN.parts;
  if (parts.length === 0) {
    throw new TesseraError('region-too-small', 'Nothing is selected. Choose a quadrant, or draw a rectangle.');
  }
  if (Math.min(picture.width, picture.height) < MIN_PIXELS) {
    throw new TesseraError(
      'region-too-small',
      `This picture is too small to search for. Use one of at least ${MIN_PIXELS} pixels a side.`,
    );
  }
  const bounds = boundsOf(parts.map((part) => part.rect));
  if (isTooSmall(bounds)) {
    throw new TesseraError('region-too-small', 'The selection is too small to search for. Draw a larger rectangle.');
  }
  return { parts, bounds };
}

/** Each named part's share of the weights. */
export function shares(parts: readonly Part[]): Record<string, number> {
  const total = parts.reduce((sum, part) => sum + part.weight, 0);
  return Object.fromEntries(parts.flatMap(({ name, weight }) => (name ? [[name, weight / total]] : [])));
}

/**
 * The weight of each of `side` × `side` cells of `within`, from 0 to 1. A part's weight is spread over its area, so
 * that it is the part's share of a distance whatever its size. `sharpness` plays down cells that are partly outside.
 */
export function weightMap(parts: readonly Part[], within: Rect, side: number, sharpness = 1): Float32Array {
  const map = new Float32Array(side * side);
  for (const part of parts) {
    const [x, y, width, height] = relativeTo(within, part.rect).map((fraction) => fraction * side);
    const covered = (cell: number, start: number, length: number) =>
      Math.max(0, Math.min(cell + 1, start + length) - Math.max(cell, start)) ** sharpness;
    const columns = Array.from({ length: side }, (_, column) => covered(column, x, width));
    for (let row = 0; row < side; row++) {
      const density = (covered(row, y, height) * part.weight) / area(part.rect);
      for (let column = 0; density > 0 && column < side; column++)
        map[row * side + column] += density * columns[column];
    }
  }
  const heaviest = map.reduce((most, weight) => Math.max(most, weight), 0);
  return map.map((weight) => weight / heaviest);
}
