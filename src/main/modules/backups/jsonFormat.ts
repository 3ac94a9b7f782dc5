import { z } from 'zod';
import { fileTypes, filter } from '../../../shared/contract/browse.ts';
import { id, name } from '../../../shared/contract/call.ts';
import { exportOptions } from '../../../shared/contract/exports.ts';
import { search } from '../../../shared/contract/searches.ts';

export const USER_DATA_FORMAT = 1;

const hash = z.string().regex(/^[0-9a-f]{32}$/);

const file = z.object({
  type: z.enum(fileTypes),
  width: id,
  height: id,
  bytes: z.int(),
  inode: z.number(),
  born: z.number().nullable(),
  takenAt: z.iso.datetime({ local: true }),
  capturedAt: z.string().nullable(),
  pixelChecksum: z.int().nullable(),
  codedChecksum: z.int().nullable().default(null),
  /** A miniature of 16 × 16 cells, in 384 bytes. */
  fingerprint: z.base64().length(512).optional(),
});

const photo = z.object({
  id,
  path: z.string(),
  hash,
  /** Its file has gone, so another photo may have its path by now. */
  deleted: z.boolean().optional(),
  trashed: z.boolean().optional(),
  /** A duplicate that gave its marks to the file that was kept. */
  passedOn: z.boolean().optional(),
  /** For a deleted photo: whether another photo still had the same bytes. */
  copyRemains: z.boolean().optional(),
  /** Absent where there is none and the user has not said so. */
  rating: z.int().min(-1).max(5).optional(),
  favourite: z.boolean().optional(),
  picked: z.boolean().optional(),
  /** In milliseconds since 1970. 0 is a value as the file has it, and none is a time that is not known. */
  changedAt: z
    .object({ rating: z.int().optional(), favourite: z.int().optional(), picked: z.int().optional() })
    .optional(),
  /** What identifies it after an edit. */
  file: file.optional(),
});

const tag = z.object({ id, path: z.string().min(1) });

const album = z.object({
  id,
  name,
  folder: z.array(name).optional(),
  /** Its photos, where it is ordered by hand. */
  order: z.array(id).optional(),
  /** The chosen photo, with the members of its stack. */
  cover: z.array(id).optional(),
});

/** Ids mean something only within one file, where saved searches and smart albums refer to them. */
const userData = z.object({
  tessera: z.number(),
  folders: z.array(z.object({ id, path: z.string() })),
  tags: z.array(tag),
  albums: z.array(album),
  /** Each as the names that lead to it. */
  albumFolders: z.array(z.array(name)).optional(),
  /** Those of Google Takeouts, with the photos that were taken in. `album` is null for one that was deleted. */
  takeoutAlbums: z
    .array(z.object({ record: z.string(), album: id.nullable(), photos: z.array(id), takenOut: z.array(id) }))
    .optional(),
  photos: z.array(photo),
  searches: z.array(z.object({ name, search, filter })),
  /** An export from before there were any lacks them. */
  smartAlbums: z.array(z.object({ name, filter })).default([]),
  exportPresets: z.array(z.object({ name, options: exportOptions })).default([]),
  outsidePictures: z.array(z.object({ hash, name: z.string(), width: id, height: id, thumbnail: z.base64() })),
});

/** Each photo also has a field for every photo table, and each tag for every tag table. */
export type ExportedPhoto = z.output<typeof photo> & Record<string, unknown>;
export type UserData = Omit<z.output<typeof userData>, 'photos' | 'tags'> & {
  photos: ExportedPhoto[];
  tags: (z.output<typeof tag> & Record<string, unknown>)[];
};

type Fields = Record<string, z.ZodType>;

export function userDataSchema(photoFields: Fields, tagFields: Fields): z.ZodType<UserData> {
  return userData.extend({
    photos: z.array(z.object({ ...photoFields, ...photo.shape })),
    tags: z.array(z.object({ ...tagFields, ...tag.shape })),
  });
}
