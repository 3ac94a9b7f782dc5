// Searches by where things are in a photo.

import { z } from 'zod';
import { MAX_JUDGEMENTS } from '../limits.ts';
import { id, takes } from './call.ts';
import { featureSets, outsideId, type Rect, type Results, rect, region, searchOptions, source } from './query.ts';

export const presets = ['jomier', 'kim', 'lin', 'lu', 'luo', 'malki', 'remias', 'adaptive'] as const;
export type PresetName = (typeof presets)[number];

export const deltas = ['l1', 'l2'] as const;
export type DeltaName = (typeof deltas)[number];

/**
 * Without a preset, Tessera's own matcher runs. The first search with a preset waits while its descriptors are
 * built, which shows in the status as progress.
 */
const method = {
  source,
  preset: z.enum(presets).optional(),
  /** Replaces the preset's δ. */
  delta: z.enum(deltas).optional(),
  features: z.enum(featureSets).optional(),
  /** A second method, whose results the window shows beside these. The search itself ignores it. */
  compared: z.strictObject({ preset: z.enum(presets).optional(), delta: z.enum(deltas).optional() }).optional(),
};

const photoArea = z.strictObject({ photoId: id, rect });
/** Results, each with the area where it matched. A video's is named by its `frameId`. */
const matchedAreas = z
  .array(z.union([photoArea, z.strictObject({ outsideId, rect })]))
  .max(MAX_JUDGEMENTS)
  .default([]);

export const layoutQuery = z.strictObject({ ...method, radius: z.number().min(0).optional() });
export const patternQuery = z.strictObject({
  ...method,
  region,
  anywhere: z.boolean().default(false),
  like: matchedAreas,
  unlike: matchedAreas,
  neutral: matchedAreas,
});
export const subimageQuery = z.strictObject(method);

export type LayoutQuery = z.input<typeof layoutQuery>;
export type PatternQuery = z.input<typeof patternQuery>;

export interface PatternResults extends Results {
  /** Each selected quadrant's share of the distance, after the judgements have re-weighted them. */
  quadrantWeights: Record<string, number>;
  /** The index of the first match that was found by its subject. From there on, `regions.outline` improves outlines. */
  firstBySubject?: number;
}

/** The things that a photo shows. */
export interface ObjectMap {
  /** Round each object, the largest first. */
  rects: Rect[];
  /** The photo is divided into `side` × `side` cells. */
  side: number;
  /** For each cell in reading order, its object counted from 1, or 0 for the backdrop. */
  cells: number[];
}

export const regionsCalls = {
  'search.layout': takes({
    query: layoutQuery,
    ...searchOptions,
    /** Turns multi-level filtering off, to measure it. The matches are the same. */
    exhaustive: z.boolean().default(false),
  })
    .gives<Results>()
    .reads('photos', 'descriptors', 'marks', 'models'),
  'search.pattern': takes({ query: patternQuery, ...searchOptions })
    .gives<PatternResults>()
    .reads('photos', 'descriptors', 'marks', 'models'),
  'search.subimage': takes({ query: subimageQuery, ...searchOptions })
    .gives<Results>()
    .reads('photos', 'descriptors', 'marks', 'models'),
  /** Takes a closer look at some matches of a pattern, and gives a better rectangle for each. It runs the model on each. */
  'regions.outline': takes({ query: patternQuery, matches: z.array(photoArea).max(MAX_JUDGEMENTS) })
    .gives<Rect[]>()
    .reads('models'),
  /** Needs the subject model. */
  'regions.objects': takes({ source }).gives<ObjectMap>().reads('photos', 'models'),
};
