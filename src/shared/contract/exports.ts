import { z } from 'zod';
import { EXPORT_FORMATS, type ExportOptions, type ExportPreset } from '../exporting.ts';
import { MAX_EXPORT_SIDE, MIN_EXPORT_SIDE } from '../limits.ts';
import type { Photo } from './browse.ts';
import { id, ids, name, path, takes } from './call.ts';
import type { FileFailure } from './files.ts';

export const exportOptions = z
  .strictObject({
    format: z.enum(EXPORT_FORMATS),
    longSide: z.int().min(MIN_EXPORT_SIDE).max(MAX_EXPORT_SIDE).nullable(),
    quality: z.int().min(1).max(100),
    pattern: z.string().max(1000),
    zip: z.boolean(),
    gallery: z.boolean(),
    sidecars: z.boolean(),
    place: z.boolean(),
    people: z.boolean(),
  } satisfies { [Name in keyof ExportOptions]: z.ZodType<ExportOptions[Name]> })
  .partial();

/** The order of `{n}` and of a gallery is otherwise that of `ids`. */
const oldestFirst = z.boolean().default(false);

export interface Exported {
  /** Each file, or else the one ZIP or the gallery's `index.html`. */
  written: string[];
  failures: FileFailure[];
  /** How many photos and videos the ZIP or the gallery holds. */
  packed?: number;
  /** How many of `written` are sidecars, if any. */
  sidecars?: number;
}

/** What the user should know before some photos leave. */
export interface ExportSummary {
  /** The photo that gets the first name. */
  first: Photo | null;
  offline: number;
  rejected: number;
  /** With the RAWs and movies behind the photos. */
  originals: {
    files: number;
    bytes: number;
    withPosition: number;
    /** Videos that may hold one in recorded data, whether or not they state one. */
    withRoute: number;
    /** Those that may name a person, themselves or in a sidecar. */
    withNames: number;
  };
}

export interface ExportChoices {
  /** Those that are built in, and then the user's. */
  presets: ExportPreset[];
  /** Those of the window's last export, but for place and people, which are asked for each time. */
  options: ExportOptions;
  /** That of the window's last export, while it exists. */
  folder: string | null;
}

export const exportsCalls = {
  /** Never overwrites: a taken name gets a number. A ZIP or a gallery that is stopped leaves nothing. */
  'files.export': takes({
    ids,
    folder: path,
    /** Of the ZIP or the gallery, or else of a subfolder for the files. */
    name: name.optional(),
    ...exportOptions.shape,
    oldestFirst,
    /** Unless originals are asked for, a video gives a picture of its poster. */
    posters: z.boolean().default(false),
    /** The photo for a gallery's header, if it is among `ids`. */
    coverId: id.optional(),
  })
    .gives<Exported>()
    .runsAsTask(),
  'exports.summary': takes({ ids, oldestFirst }).gives<ExportSummary>().reads('photos', 'folders', 'marks'),
  /** Not a query, since the folder may go without any event. */
  'exports.choices': takes({}).gives<ExportChoices>().acts(),
  'exports.remember': takes({ folder: path, options: exportOptions }).gives<void>().acts(),
  /** Replaces the user's preset of that name. Both give all presets. */
  'exports.savePreset': takes({ name, options: exportOptions }).gives<ExportPreset[]>().acts(),
  'exports.deletePreset': takes({ name }).gives<ExportPreset[]>().acts(),
};
