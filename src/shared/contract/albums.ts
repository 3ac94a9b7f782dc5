import { z } from 'zod';
import { filterInput, sort } from './browse.ts';
import { id, ids, name, takes } from './call.ts';
import type { Change } from './organise.ts';

/** A folder of albums. It exists only in the library, not on disk. */
export interface AlbumFolder {
  id: number;
  name: string;
  parentId: number | null;
}

export const albumSteps = ['earlier', 'later', 'first', 'last'] as const;
const destination = z.union([z.enum(albumSteps), z.strictObject({ before: id })]);
export type AlbumDestination = z.output<typeof destination>;

export const albumsCalls = {
  /**
   * Moves photos within an album, as it is listed under `filter`. An album that has no order of its own yet starts from
   * the one that `sort` gives it.
   */
  'albums.arrange': takes({
    id,
    ids,
    to: destination,
    filter: filterInput,
    sort: sort.default({ by: 'date', descending: false }),
  })
    .gives<Change>()
    .edits(),
  /** These come first, in the order given, and the album's other photos follow as they did. */
  'albums.putFirst': takes({ id, ids }).gives<Change>().edits(),
  'albums.forgetOrder': takes({ id }).gives<Change>().edits(),
  /** Without a photo, the album's first is its cover again. */
  'albums.setCover': takes({ id, photoId: id.nullable() }).gives<Change>().edits(),
  /** A null folder is the top level. */
  'albums.move': takes({ id, folderId: id.nullable() }).gives<Change>().edits(),

  'albumFolders.list': takes({}).gives<AlbumFolder[]>().reads('marks'),
  /** Makes a folder, and one inside it for each further name. Those that exist are used. Gives the last. */
  'albumFolders.create': takes({ names: z.array(name).min(1).max(20), parentId: id.nullable().default(null) })
    .gives<Change & { id: number }>()
    .edits(),
  'albumFolders.rename': takes({ id, name }).gives<Change>().edits(),
  'albumFolders.move': takes({ id, parentId: id.nullable() }).gives<Change>().edits(),
  /** What it held moves up a level. */
  'albumFolders.delete': takes({ id }).gives<Change>().edits(),
};
