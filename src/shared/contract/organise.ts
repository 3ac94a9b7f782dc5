import { z } from 'zod';
import { MAX_RATING } from '../limits.ts';
import { id, ids, name, takes } from './call.ts';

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
  /** The folder of albums that it is in. */
  folderId: number | null;
  /** The chosen photo, or else the first by hand, or else the oldest. */
  coverId: number | null;
  isCoverChosen: boolean;
  byHand: boolean;
}

/** Caseless. The engine checks it against the limits in `tagPaths.ts`. */
export const tagPath = z.string().trim().min(1, 'A name cannot be empty');

export const organiseCalls = {
  'photos.rate': takes({ ids, rating: z.int().min(0).max(MAX_RATING) })
    .gives<Change>()
    .edits(),
  'photos.favourite': takes({ ids, favourite: z.boolean() }).gives<Change>().edits(),

  'tags.list': takes({}).gives<Tag[]>().reads('photos', 'marks'),
  /** `tag` is a path, whose missing parts are made, or several paths. */
  'tags.add': takes({ ids, tag: z.union([tagPath, z.array(tagPath).min(1).max(100)]) })
    .gives<Change>()
    .edits(),
  'tags.remove': takes({ ids, tag: tagPath }).gives<Change>().edits(),
  /** `to` is a whole path, so this also moves a tag. If that path exists, the two merge. */
  'tags.rename': takes({ id, to: tagPath }).gives<Change>().edits(),
  'tags.delete': takes({ id }).gives<Change>().edits(),

  'albums.list': takes({}).gives<Album[]>().reads('photos', 'marks'),
  'albums.create': takes({ name, ids: ids.default([]), folderId: id.nullable().default(null) })
    .gives<Change & { id: number }>()
    .edits(),
  'albums.rename': takes({ id, name }).gives<Change>().edits(),
  'albums.delete': takes({ id }).gives<Change>().edits(),
  'albums.add': takes({ id, ids }).gives<Change>().edits(),
  'albums.remove': takes({ id, ids }).gives<Change>().edits(),

  /** The labels of the edits that undo and redo would act on. */
  'history.get': takes({}).gives<{ undo: string | null; redo: string | null }>().reads('folders', 'marks', 'searches'),
  'history.undo': takes({}).gives<Change | null>().acts({ showsAtOnce: true }),
  'history.redo': takes({}).gives<Change | null>().acts({ showsAtOnce: true }),
};
