import { z } from 'zod';
import { filterInput } from './browse.ts';
import { takes } from './call.ts';

/** The photos of a stretch of time. Its ends are as a filter takes them: `2024` or `2024-06-01`. */
export interface Period {
  from: string;
  to: string;
  photos: number;
  coverId: number;
}

export interface Trip extends Period {
  /** After its towns, its region or its countries. */
  name: string;
}

/** Each list runs newest first. */
export interface Overview {
  years: Period[];
  trips: Trip[];
  /** The same day as today in earlier years. */
  onThisDay: Period[];
}

export const yearsCalls = {
  /** Trips are found in the whole library. The filter says which of their photos count. */
  'years.overview': takes({ filter: filterInput, today: z.iso.date() })
    .gives<Overview>()
    .reads('photos', 'folders', 'marks'),
  /** Where a month's photos were taken, in a few words: for each day (`2024-06-01`) and for the month (`2024-06`). */
  'years.placesOfMonth': takes({ filter: filterInput, month: z.string().regex(/^\d{4}-\d\d$/) })
    .gives<Record<string, string>>()
    .reads('photos', 'folders', 'marks'),
};
