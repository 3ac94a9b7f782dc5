// Searches by a pattern that the user makes: colours, paint and parts of photos.

import { z } from 'zod';
import { BAD_COLOUR } from '../colours.ts';
import { MAX_CANVAS_PARTS, MAX_COLOURS, PAINT_SIDE } from '../limits.ts';
import { path, takes } from './call.ts';
import { featureSets, type Results, rect, searchOptions, source } from './query.ts';

export const colourQuery = z.strictObject({
  colours: z
    .array(
      z.strictObject({
        colour: z.string().regex(/^#[0-9a-f]{6}$/i, BAD_COLOUR),
        /** Of the photo. See `withShares` for those that are left out, or come to more than 1. */
        share: z.number().positive().max(100).optional(),
      }),
    )
    .max(MAX_COLOURS, `A search takes up to ${MAX_COLOURS} colours. Leave some out`),
});

const placement = {
  /** The part, in its photo or its paint. */
  rect,
  /** Where it lies on the canvas. */
  at: rect,
  /** Then `at` only says where the window shows it. */
  anywhere: z.boolean().default(false),
  weight: z.number().min(0.01).max(100).default(1),
};

const photoPart = z.strictObject({ source, ...placement });
/** RGBA, row by row. */
const paintedPart = z.strictObject({ paint: z.base64().length((16 * PAINT_SIDE ** 2) / 3), ...placement });

export const canvasQuery = z.strictObject({
  /** Later parts lie on top of earlier ones, and parts of photos on top of all paint. */
  parts: z
    .array(z.union([photoPart, paintedPart]))
    .max(MAX_CANVAS_PARTS, `A canvas holds up to ${MAX_CANVAS_PARTS} parts. Leave some out`),
  features: z.enum(featureSets).optional(),
});

export type PhotoPart = z.input<typeof photoPart>;
export type PaintedPart = z.input<typeof paintedPart>;
export type CanvasPart = PhotoPart | PaintedPart;

export const canvasCalls = {
  'search.colour': takes({ query: colourQuery, ...searchOptions })
    .gives<Results>()
    .reads('photos', 'descriptors', 'marks'),
  /** Each match has `rects`. */
  'search.canvas': takes({ query: canvasQuery, ...searchOptions })
    .gives<Results>()
    .reads('photos', 'descriptors', 'marks', 'models'),
  /** A picture file as paint. Its transparent parts stay unpainted. */
  'canvas.readSketch': takes({ path }).gives<PaintedPart>().acts(),
};
