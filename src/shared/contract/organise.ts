import { z } from 'zod';
import { id, ids, name, path, takes } from './call.ts';
import type { FileFailure } from './files.ts';

/** The answer to an edit that `history.undo` can take back. */
export interface Change {
  changed: number;
  /** For people: "Rated 12 photos". */
  label: string;
}

export interface Tag {
  id: number;
  name: string;
  /** `Places/Rome`. */
  path: string;
  /** Photos with this tag or one below it. */
  photos: number;
  children: Tag[];
}

export interface Album {
  id: number;
  name: string;
  photos: number;
}

/** Caseless. The engine checks it against the limits in `tagPaths.ts`. */
const tagPath = z.string().trim().min(1, 'A name cannot be empty');

/** A mark that the library and an imported file give differently. The newer is kept, or the library's if a time is not known. */
export interface ImportConflict {
  path: string;
  mark: 'rating' | 'favourite';
  library: number | boolean;
  file: number | boolean;
  kept: 'library' | 'file';
}

export const organiseCalls = {
  'photos.rate': takes({ ids, rating: z.int().min(0).max(5) }).gives<Change>(),
  'photos.favourite': takes({ ids, favourite: z.boolean() }).gives<Change>(),

  'tags.list': takes({}).gives<Tag[]>(),
  /** `tag` is a path, whose missing parts are made. */
  'tags.add': takes({ ids, tag: tagPath }).gives<Change>(),
  'tags.remove': takes({ ids, tag: tagPath }).gives<Change>(),
  /** `to` is a whole path, so this also moves a tag. If that path exists, the two merge. */
  'tags.rename': takes({ id, to: tagPath }).gives<Change>(),
  'tags.delete': takes({ id }).gives<Change>(),

  'albums.list': takes({}).gives<Album[]>(),
  'albums.create': takes({ name, ids: ids.default([]) }).gives<Change & { id: number }>(),
  'albums.rename': takes({ id, name }).gives<Change>(),
  'albums.delete': takes({ id }).gives<Change>(),
  'albums.add': takes({ id, ids }).gives<Change>(),
  'albums.remove': takes({ id, ids }).gives<Change>(),

  /** The labels of the edits that undo and redo would act on. */
  'history.get': takes({}).gives<{ undo: string | null; redo: string | null }>(),
  'history.undo': takes({}).gives<Change | null>(),
  'history.redo': takes({}).gives<Change | null>(),

  /** Writes ratings and tags to the XMP sidecars of these photos, or of all that have any. */
  'sidecars.write': takes({ ids: ids.optional() }).gives<{
    written: number;
    failures: FileFailure[];
    /** Where another program's change was left in a sidecar, although the library has it otherwise. */
    conflicts: FileFailure[];
  }>(),
  /** Writes all that the user made to one JSON file. Never overwrites. */
  'data.export': takes({ path }).gives<{ photos: number }>(),
  /** Merges such a file in. `unmatched` counts its photos that are not in this library. */
  'data.import': takes({ path }).gives<Change & { unmatched: number; conflicts: ImportConflict[] }>(),
};
