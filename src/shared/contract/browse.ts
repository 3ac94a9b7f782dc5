import { z } from 'zod';
import type { CorrectedField } from '../corrections.ts';
import { DATE_FORM, dateError, rangeError, withPossibleDates } from '../dates.ts';
import { type FileType, fileTypes, type MediaKind, mediaKinds } from '../fileTypes.ts';
import { MAX_RECENT_DAYS, shapes } from '../filterParts.ts';
import { MAX_RATING, MAX_THUMBNAILS } from '../limits.ts';
import type { DatePrecision, DateSource } from '../photoDates.ts';
import type { Place } from '../places.ts';
import { id, ids, path, takes } from './call.ts';

export * from '../fileTypes.ts';

/** `raw` is a JPEG or HEIC with the RAW of the same shot behind it, and `live` is one with its movie. */
export type StackKind = 'raw' | 'live';

const datePrefix = z.string().regex(DATE_FORM, { error: ({ input }) => dateError(String(input)), abort: true });

const words = z.string().max(1000);

const latitude = z.number().min(-90).max(90);
const longitude = z.number().min(-180).max(180);
/** It crosses the date line if `west` is greater than `east`. */
export const area = z
  .strictObject({ south: latitude, west: longitude, north: latitude, east: longitude })
  .refine(({ south, north }) => south <= north, 'The south of an area cannot lie north of its north');

const placeName = words.nullable().optional();

/** A folder includes its subfolders. */
export const folder = z.strictObject({ id, subpath: z.string().default('') });
export type FolderFilter = z.output<typeof folder>;

/** Every part must hold. A filter narrows a listing or any search. */
const filterParts = z.strictObject({
  folder: folder.optional(),
  albumId: id.optional(),
  /** All of these, one of these, and none of these. A tag includes the tags below it. */
  tagIds: ids.optional(),
  anyTagIds: ids.optional(),
  notTagIds: ids.optional(),
  untagged: z.literal(true).optional(),
  favourite: z.boolean().optional(),
  lastImport: z.literal(true).optional(),
  minRating: z.int().min(0).max(MAX_RATING).optional(),
  picked: z.boolean().optional(),
  rejected: z.boolean().optional(),
  unrated: z.literal(true).optional(),
  /** A colour label, whatever its case. */
  label: words.optional(),
  kind: z.enum(mediaKinds).optional(),
  shape: z.enum(shapes).optional(),
  screenshot: z.boolean().optional(),
  hasPlace: z.boolean().optional(),
  /** By whole names, as `places.list` gives them. A name that is null must be missing. */
  place: z.strictObject({ city: placeName, region: placeName, country: placeName }).optional(),
  area: area.optional(),
  /** One of these, by its whole name. */
  cameras: z.array(words).optional(),
  lenses: z.array(words).optional(),
  /** Joined the library today, or on one of this many days before. */
  addedWithinDays: z.int().min(0).max(MAX_RECENT_DAYS).optional(),
  types: z.array(z.enum(fileTypes)).optional(),
  /** Both ends are included. */
  from: datePrefix.optional(),
  to: datePrefix.optional(),
  /** A month or a day of every year, as `05` or `05-14`. */
  ofAnyYear: z
    .string()
    .regex(/^(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?$/, 'It reads 05 or 05-14.')
    .optional(),
  /**
   * Words that begin a word of the name, folder, tags, place, caption or camera, whatever their case and accents.
   * A date or a keyword among them, such as `May 2014` or `videos`, finds what it means too.
   */
  text: words.optional(),
  /** Words that have left the search box, each a chip of its own. They match whole words, and have no other meaning. */
  terms: z.array(words).max(100).optional(),
});
export type Filter = z.input<typeof filterParts>;

/** As it was stored, as in a JSON export. */
export const filter = filterParts.transform(withPossibleDates);
export type StoredFilter = z.output<typeof filter>;

/** As a call takes it. */
export const filterInput = filterParts
  .superRefine(({ from, to }, context) => {
    const error = (from && dateError(from)) || (to && dateError(to)) || rangeError({ from, to });
    if (error) context.addIssue(error);
  })
  .default({});

/** `manual` is the order that an album was given by hand. */
export const sort = z.strictObject({
  by: z.enum(['date', 'name', 'rating', 'size', 'manual']),
  descending: z.boolean(),
});
export type Sort = z.output<typeof sort>;

/** All that the grid needs to place every photo of a listing before it loads any. */
export interface SortedPhotos {
  ids: number[];
  /** Width over height, in thousandths. */
  aspects: number[];
  /**
   * Runs of `ids` taken on one day (`2024-06-01`), when sorted by date; otherwise empty. Photos of which only the year
   * or month is known form a run of their own, with that `precision`.
   */
  days: { day: string; count: number; precision?: 'year' | 'month' }[];
}

export interface InlineThumbnail {
  id: number;
  pictureKey: string;
  dataUrl: string;
}

export interface Photo {
  id: number;
  name: string;
  /** The content hash, followed by the orientation where that is not the file's own. For `pictureUrl`. */
  pictureKey: string;
  kind: MediaKind;
  type: FileType;
  /** Of the upright picture. */
  width: number;
  height: number;
  /** Of a video, in seconds. */
  duration: number | null;
  /** Wall-clock time, as `2024-06-01T14:03:00`. */
  takenAt: string;
  /** How much of `takenAt` is known. A `guess` is only when the file was last saved. */
  datePrecision: DatePrecision | 'guess';
  /** 0 to 5; -1 is a rejected photo. */
  rating: number;
  favourite: boolean;
  /** Never while it is rejected. */
  picked: boolean;
  /** A colour label, in the words of the program that set it. */
  label: string | null;
  online: boolean;
  damaged: boolean;
  /** A Live Photo or Motion Photo: a still with a short movie, which plays under the still's id. */
  live: boolean;
  /** The kinds of stack whose other files are hidden behind this photo. */
  coverOf: StackKind[];
}

export interface Exposure {
  seconds: number | null;
  fNumber: number | null;
  iso: number | null;
  focalLength: number | null;
}

/** The fields that a file's metadata and a photo's details have in common. */
export interface DescriptiveMetadata {
  camera: string | null;
  lens: string | null;
  exposure: Exposure;
  gps: { lat: number; lon: number } | null;
  title: string | null;
  caption: string | null;
  creator: string | null;
  copyright: string | null;
  /** A colour label, in the words of the program that set it. */
  label: string | null;
}

export interface PhotoDetails extends Photo, DescriptiveMetadata {
  path: string;
  folder: { id: number; subpath: string };
  /** Of the file's content. */
  hash: string;
  bytes: number;
  dateSource: DateSource | null;
  /** The fields in which the user's word replaces the file's. */
  corrected: CorrectedField[];
  /** As `+02:00`, where the camera recorded it. */
  offset: string | null;
  place: Place | null;
  /** What the file or its sidecar calls the place, as one line. */
  placeInFile: string | null;
  /** A nested tag reads `Places/Rome`. */
  tags: { id: number; path: string }[];
  albums: { id: number; name: string }[];
  /** The paths of all files of its stack, the cover's first. Empty for a photo in none. */
  stack: string[];
  /** The thumbnail's file. */
  thumbnail: string;
}

type Summarised = 'id' | 'path' | 'kind' | 'width' | 'height' | 'takenAt' | 'gps' | 'rating' | 'thumbnail' | 'online';

export interface PhotoSummary extends Pick<PhotoDetails, Summarised> {
  tags: string[];
}

export const browseCalls = {
  'photos.layout': takes({
    filter: filterInput,
    sort: sort.default({ by: 'date', descending: true }),
  })
    .gives<SortedPhotos>()
    .reads('photos', 'folders', 'marks'),
  /** In the order asked, without ids that are no longer in the library. */
  'photos.get': takes({ ids }).gives<Photo[]>().reads('photos', 'folders', 'marks'),
  'photos.details': takes({ ids }).gives<PhotoDetails[]>().reads('photos', 'folders', 'marks'),
  /** Without photos that are no longer in the library, or whose thumbnail has yet to be made again. */
  'photos.thumbnails': takes({ ids: z.array(id).max(MAX_THUMBNAILS) })
    .gives<InlineThumbnail[]>()
    .reads('photos'),
  /** A part of the details, which is much quicker to read for a whole library. */
  'photos.summaries': takes({ ids }).gives<PhotoSummary[]>().reads('photos', 'folders', 'marks'),
  'photos.paths': takes({ ids }).gives<[id: number, path: string][]>().reads('photos', 'folders'),
  /** For each path, the id of its photo, or null. */
  'photos.find': takes({ paths: z.array(path) })
    .gives<(number | null)[]>()
    .reads('photos', 'folders'),
  /** The same filter, unless its folder, tag or album has gone: then it follows the photos, or else is widened. */
  'filters.current': takes({ filter: filterInput })
    .gives<z.output<typeof filter>>()
    .reads('photos', 'folders', 'marks'),
};
