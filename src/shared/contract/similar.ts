// Find similar and group queries.

import { z } from 'zod';
import { MAX_EXAMPLES, MAX_PHRASE_LENGTH } from '../limits.ts';
import { takes } from './call.ts';
import { featureSets, type Results, region, searchOptions, source } from './query.ts';

export const metrics = ['auto', 'paper', 'imagegrouper'] as const;
export type Metric = (typeof metrics)[number];

export const qualities = [
  'subject',
  'hue',
  'saturation',
  'brightness',
  'fineTexture',
  'coarseTexture',
  'edges',
] as const;
export type Quality = (typeof qualities)[number];

/** A picture, a region of one, or a description in words. With `face`, the region stands for the person in it. */
const example = z.union([
  z
    .strictObject({ source, region: region.optional(), face: z.literal(true).optional() })
    .refine(({ face, region }) => !face || (region && 'rect' in region), 'A face needs a rectangle'),
  z.strictObject({ phrase: z.string().trim().min(1).max(MAX_PHRASE_LENGTH) }),
]);
export type Example = z.output<typeof example>;

/** A little of the look parts photos of the same subject, such as other shots of one scene. */
export const DEFAULT_SUBJECT = 0.9;

const group = z.array(example).max(MAX_EXAMPLES).default([]);

/** Find similar is this query with one example. */
export const examplesQuery = z.strictObject({
  like: group,
  unlike: group,
  neutral: group,
  metric: z.enum(metrics).default('auto'),
  /** By default, the best that is indexed. */
  features: z.enum(featureSets).optional(),
  /** Qualities that the user has switched off. */
  off: z.array(z.enum(qualities)).default([]),
  /** From 0, same look, to 1, same subject. Counts only with learned features. */
  subject: z.number().min(0).max(1).optional(),
});
export type ExamplesQuery = z.input<typeof examplesQuery>;

export interface QualityWeight {
  quality: Quality;
  /** Its share of the distance. The shares add up to 1. */
  weight: number;
  /** How many features make up the quality, and how many of those the metric cancelled. */
  features: number;
  cancelled: number;
  off: boolean;
}

export interface ExampleResults extends Results {
  /** Empty when no positive is a whole photo. */
  weights: QualityWeight[];
  /** The query's `subject`, or its default. */
  subject: number;
}

export const similarCalls = {
  'search.examples': takes({ query: examplesQuery, ...searchOptions })
    .gives<ExampleResults>()
    .reads('photos', 'descriptors', 'marks', 'models'),
};
