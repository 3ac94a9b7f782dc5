// Files give a face's place in the picture as it is stored, and Tessera in the picture as it is shown.
import type { Rect } from '../../shared/contract/query.ts';
import type { FaceRegion } from '../../shared/metadata.ts';
import { contains, intersection, intersectionOverUnion, WHOLE } from '../../shared/regions.ts';
import { ANGLES, MIRRORS } from './orientation.ts';
import type { Size } from './size.ts';

interface Shape {
  orientation: number;
  /** Width over height, upright. */
  aspect: number;
}

/** All that the library knows of a photo's faces, upright. */
export interface RegionsToWrite extends Shape {
  size: Size;
  /** `refused` are the names that the user said are not this face's. */
  faces: { id: number; rect: Rect; name: string | null; refused: string[] }[];
  /** Regions of the sidecar whose names no longer belong there. */
  outdated: FaceRegion[];
}

/** Programs draw boxes of very different sizes around one face. */
const MIN_OVERLAP = 0.1;

const mirrored = ([x, y, width, height]: Rect): Rect => [1 - x - width, y, width, height];

function turnedClockwise(rect: Rect, degrees: number): Rect {
  const [x, y, width, height] = rect;
  return degrees % 360 === 0 ? rect : turnedClockwise([1 - y - height, x, height, width], degrees - 90);
}

export function uprightRect(stored: Rect, orientation: number): Rect {
  return turnedClockwise(MIRRORS[orientation - 1] ? mirrored(stored) : stored, ANGLES[orientation - 1]);
}

export function storedRect(upright: Rect, orientation: number): Rect {
  const unturned = turnedClockwise(upright, 360 - ANGLES[orientation - 1]);
  return MIRRORS[orientation - 1] ? mirrored(unturned) : unturned;
}

/** Some programs measure in the upright picture, and show it by the sizes that they state. */
export function isMeasuredUpright(statedAspect: number | undefined, photo: Shape): boolean {
  const leans = (aspect = 1) => Math.sign(Math.round(20 * Math.log(aspect)));
  return photo.orientation >= 5 && leans(statedAspect) * leans(photo.aspect) > 0;
}

export function uprightRegion({ rect, aspect }: FaceRegion, photo: Shape): Rect {
  return isMeasuredUpright(aspect, photo) ? rect : intersection(uprightRect(rect, photo.orientation), WHOLE);
}

/** Whether a region is about this face. */
export function covers(region: Rect, face: Rect): boolean {
  const centre: Rect = [face[0] + face[2] / 2, face[1] + face[3] / 2, 0, 0];
  return contains(region, centre) && intersectionOverUnion(region, face) >= MIN_OVERLAP;
}

/** Whether two boxes in one picture are around the same face. */
export const isSameFace = (one: Rect, other: Rect): boolean => covers(one, other) && covers(other, one);

/** Pairs each of `these` with at most one of `those`, the best pairs first. A score of 0 is no pair. */
export function pairUp<A, B>(these: A[], those: B[], scoreOf: (a: A, b: B) => number): Map<A, B> {
  const scored = these.flatMap((a) =>
    those.flatMap((b) => {
      const score = scoreOf(a, b);
      return score > 0 ? { a, b, score } : [];
    }),
  );
  const [pairs, taken] = [new Map<A, B>(), new Set<B>()];
  for (const { a, b } of scored.sort((one, other) => other.score - one.score)) {
    if (pairs.has(a) || taken.has(b)) continue;
    pairs.set(a, b);
    taken.add(b);
  }
  return pairs;
}

export const coverage = (region: Rect, face: Rect): number =>
  covers(region, face) ? intersectionOverUnion(region, face) : 0;
