import type { Rect } from '../../../shared/contract/query.ts';
import { intersection, WHOLE } from '../../../shared/regions.ts';
import { storedRect, uprightRect } from '../../media/faceRegions.ts';

/** A picture that a rectangle lies in. */
export interface Frame {
  pictureKey: string;
  orientation: number;
  /** Its width over its height, upright. */
  aspect: number;
}

const HASH_LENGTH = 32;

/** Two pictures of one file differ only by a turn. */
export const isSameFile = (one: Frame, other: Frame): boolean =>
  one.pictureKey.slice(0, HASH_LENGTH) === other.pictureKey.slice(0, HASH_LENGTH);

/** A square of pixels, `factor` times the rectangle's longer side, shrunk and moved to stay within the picture. */
export function squareAround([x, y, width, height]: Rect, aspect: number, factor: number): Rect {
  const tall = Math.min(1, aspect, factor * Math.max(width * aspect, height));
  const start = (centre: number, length: number) => Math.max(0, Math.min(1 - length, centre - length / 2));
  return [start(x + width / 2, tall / aspect), start(y + height / 2, tall), tall / aspect, tall];
}

/** Tighter near the picture's edge, where a moved square could centre on a neighbour. */
export function centredSquare(rect: Rect, aspect: number, maxFactor: number): Rect {
  const [x, y, width, height] = rect;
  const room = (start: number, length: number) => length + 2 * Math.min(start, 1 - start - length);
  const factor = Math.min(room(x, width) * aspect, room(y, height)) / Math.max(width * aspect, height);
  return squareAround(rect, aspect, Math.max(1, Math.min(maxFactor, factor)));
}

/** Where a rectangle lies once its photo has been turned or saved again. After a crop, that is not known. */
export function carryOver(rect: Rect, from: Frame, to: Frame): Rect | undefined {
  if (from.pictureKey === to.pictureKey) return rect;
  const hasShape = (aspect: number) => Math.abs(aspect / to.aspect - 1) < 0.02;
  // An editor that saves a photo may turn its pixels upright, and drop its orientation.
  if (!isSameFile(from, to) && to.orientation === 1 && hasShape(from.aspect)) return rect;
  const swapsSides = from.orientation >= 5 !== to.orientation >= 5;
  if (!hasShape(swapsSides ? 1 / from.aspect : from.aspect)) return undefined;
  return intersection(uprightRect(storedRect(rect, from.orientation), to.orientation), WHOLE);
}
