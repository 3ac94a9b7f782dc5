import { z } from 'zod';
import { CORRECTED_FIELDS, MAX_TEXT_LENGTH } from '../corrections.ts';
import { ids, takes } from './call.ts';
import type { Change } from './organise.ts';

/** Null or empty takes the text away, even if the file has one. */
const text = z.string().max(MAX_TEXT_LENGTH, 'A text holds at most 10,000 characters').nullable().optional();

/** Three centuries. */
const MAX_SHIFT_SECONDS = 1e10;

export const correctionsCalls = {
  /** Changes all the fields that are given, in one step, or refuses and changes none. */
  'photos.correct': takes({
    ids,
    /** These go back to what the file says, before any other change. */
    revert: z.array(z.enum(CORRECTED_FIELDS)).optional(),
    /** Clockwise, before any flip. */
    rotate: z.literal([90, 180, 270]).optional(),
    flip: z.enum(['horizontal', 'vertical']).optional(),
    /** `1985`, `1985-06`, `1985-06-01` or `1985-06-01T14:03:00`. */
    date: z.string().max(100).optional(),
    /** Seconds to add to each photo's own date. */
    shift: z.int().min(-MAX_SHIFT_SECONDS).max(MAX_SHIFT_SECONDS).optional(),
    gps: z.strictObject({ lat: z.number(), lon: z.number() }).nullable().optional(),
    title: text,
    caption: text,
    creator: text,
    copyright: text,
    /** One of `COLOUR_LABELS`, in any case, or another program's word. */
    label: text,
  })
    .gives<Change>()
    .edits({ showsAtOnce: true }),
};
