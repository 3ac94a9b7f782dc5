import { filterInput } from './browse.ts';
import { id, path, takes } from './call.ts';
import type { Change } from './organise.ts';

export interface Subfolder {
  name: string;
  /** From the watched folder, with `/` between names. Empty for the watched folder itself. */
  subpath: string;
  /** Its own photos and those of all folders below it. */
  photos: number;
  children: Subfolder[];
}

export interface Folder extends Subfolder {
  id: number;
  path: string;
  online: boolean;
}

/** What removing a folder forgets. */
export interface Removal {
  photos: number;
  rated: number;
  tagged: number;
  inAlbums: number;
}

export interface FolderListing {
  path: string;
  parent: string | null;
  folders: { name: string; path: string }[];
}

export const foldersCalls = {
  /** `displaced` counts the offline photos of other drives that had the folder's path. */
  'folders.list': takes({}).gives<(Folder & { displaced: number })[]>().reads('photos', 'folders'),
  /** A folder inside a watched one is already covered, and gives that one with its subpath. */
  'folders.add': takes({ path }).gives<{ id: number; subpath: string }>().acts({ showsAtOnce: true }),
  'folders.describeRemoval': takes({ id }).gives<Removal>().reads('photos', 'folders', 'marks'),
  'folders.remove': takes({ id }).gives<Change>().edits({ showsAtOnce: true }),
  /** Relinks a folder that has come back under another path. */
  'folders.locate': takes({ id, path }).gives<Change>().edits({ showsAtOnce: true }),
  /** Counts as deleted the photos of drives that once had this folder's path. They return if their files do. */
  'folders.giveUpDisplaced': takes({ id }).gives<{ photos: number }>().acts(),
  /** The paths of the Apple Photos libraries in the filter's folder, or else in the watched folders that have no photo. */
  'folders.appleLibraries': takes({ filter: filterInput }).gives<string[]>().reads('photos', 'folders'),
  /** The user's Pictures folder, where there is one. */
  'folders.suggest': takes({}).gives<{ path: string | null }>().reads(),
  /** For the browser's folder chooser. Starts in the home folder. */
  'folders.browse': takes({ path: path.optional() }).gives<FolderListing>().reads(),
};
