import { readdirSync } from 'node:fs';
import type { Db } from '../../library/db.ts';
import { typeOfName } from '../../media/fileNames.ts';
import { pathOfDirectory } from './directories.ts';
import { type Directory, directoryKey } from './naming/shot.ts';
import { allSidecarsFinder, stemKeyOf } from './naming/sidecarNames.ts';
import { type Entry, TakenNames } from './naming/takenNames.ts';

interface Listing {
  entries: Entry[];
  has(name: string): boolean;
  sidecarsOf(picture: string): string[];
  readersOf(sidecar: string): string[];
  /** Pictures of the same name that are no photos of the library. */
  unreadBeside(picture: string): string[];
}

/** What cannot be listed is empty here, and fails with its reason when a file is moved. */
function namesIn(directory: Directory): string[] {
  try {
    return readdirSync(pathOfDirectory(directory));
  } catch {
    return [];
  }
}

function readListing(db: Db, directory: Directory): Listing {
  const names = new Set(namesIn(directory));
  const photos = new Map(
    db.tuples<[string, string | null]>(
      `SELECT files.name, captured_at FROM files CROSS JOIN photos ON photos.id = photo_id
       WHERE files.folder_id = ? AND files.subpath = ?`,
      directory.folderId,
      directory.subpath,
    ),
  );
  const pictures = [...names].filter((name) => !name.startsWith('.') && typeOfName(name));
  const sidecarsOf = allSidecarsFinder([...names]);
  const readers = Map.groupBy(
    pictures.flatMap((picture) => sidecarsOf(picture).map((sidecar) => ({ picture, sidecar }))),
    ({ sidecar }) => sidecar,
  );
  const unread = Map.groupBy(
    pictures.filter((name) => !photos.has(name)),
    stemKeyOf,
  );
  return {
    entries: Array.from(names, (name) => ({ name, capturedAt: photos.get(name) })),
    has: (name) => names.has(name),
    sidecarsOf,
    readersOf: (sidecar) => readers.get(sidecar)?.map(({ picture }) => picture) ?? [],
    unreadBeside: (picture) => (unread.size > 0 && unread.get(stemKeyOf(picture))) || [],
  };
}

/** The directories as they are on disk, each read once. */
export class Listings {
  readonly #db: Db;
  readonly #read = new Map<string, Listing>();

  constructor(db: Db) {
    this.#db = db;
  }

  of(directory: Directory): Listing {
    const key = directoryKey(directory);
    const listing = this.#read.get(key) ?? readListing(this.#db, directory);
    this.#read.set(key, listing);
    return listing;
  }

  takenNames(): TakenNames {
    return new TakenNames((directory) => this.of(directory).entries);
  }
}
