// What all searches have in common.

import { z } from 'zod';
import { MAX_QUADRANT_WEIGHT, MAX_TOP, QUADRANT_NAME } from '../limits.ts';
import { filterInput } from './browse.ts';
import { id } from './call.ts';

export const outsideId = z.string().regex(/^[0-9a-f]{32}$/);

/** A photo of the library, or a picture from outside that `pictures.import` has taken in. */
export const source = z.union([z.strictObject({ photoId: id }), z.strictObject({ outsideId })]);
export type Source = z.output<typeof source>;

const fraction = z.number().min(0).max(1);
/** x, y, width and height, as fractions of the upright photo. */
export const rect = z
  .tuple([fraction, fraction, fraction, fraction])
  .refine(([x, y, width, height]) => x + width < 1.001 && y + height < 1.001, 'The rectangle leaves the photo');
export type Rect = z.output<typeof rect>;

/**
 * A quadrant is named by its path from the root `0`, with children 0 to 3 in reading order; its value is its
 * weight.
 */
export const region = z.union([
  z.strictObject({
    quadrants: z.record(
      z.string().regex(QUADRANT_NAME, 'A quadrant is 0 followed by up to three digits from 0 to 3'),
      z.number().min(0).max(MAX_QUADRANT_WEIGHT),
    ),
  }),
  z.strictObject({ rect }),
]);
export type Region = z.output<typeof region>;

export const featureSets = ['paper', 'classic', 'learned'] as const;
export type FeatureSet = (typeof featureSets)[number];

/** The fields of every search call, beside its query. */
export const searchOptions = {
  filter: filterInput,
  top: z.int().min(1).max(MAX_TOP).default(200),
};

export interface Match {
  id: number;
  /** Never falls along the list. Comparable only within one answer. */
  distance: number;
  /** From 0 to 1, relative to how the library at large compares with the query. */
  strength: number;
  /** For a video: the second at which it matches best, and that frame as an `outsideId` unless it is the poster. */
  at?: number;
  frameId?: string;
  /** Where the match lies in the photo. */
  rect?: Rect;
  /** Where each part of a canvas lies in the photo, in the order of the parts. */
  rects?: Rect[];
}

export interface Results {
  /** Nearest first, without the query's own photos. */
  matches: Match[];
  /** How many of the matches lie above the divider. With none, there are no close matches. */
  good: number;
  /** The feature set that ranked them. */
  features: FeatureSet;
  /** Things to tell the user, such as a group too small to count or a model that is half-way. */
  notes: string[];
  ms: number;
}
