// Searches by where things are in a photo.

import { z } from 'zod';
import { MAX_JUDGEMENTS } from '../limits.ts';
import { id, takes } from './call.ts';
import { featureSets, type Results, rect, region, searchOptions, source } from './query.ts';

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
};

/** A result that the user has judged, with the area where it matched. */
const judgements = z
  .array(z.strictObject({ photoId: id, rect }))
  .max(MAX_JUDGEMENTS)
  .default([]);

export const layoutQuery = z.strictObject({ ...method, radius: z.number().min(0).optional() });
export const patternQuery = z.strictObject({
  ...method,
  region,
  anywhere: z.boolean().default(false),
  like: judgements,
  unlike: judgements,
  neutral: judgements,
});
export const subimageQuery = z.strictObject(method);

export type LayoutQuery = z.input<typeof layoutQuery>;
export type PatternQuery = z.input<typeof patternQuery>;

export interface PatternResults extends Results {
  /** Each selected quadrant's share of the distance, after the judgements have re-weighted them. */
  quadrantWeights: Record<string, number>;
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
};
