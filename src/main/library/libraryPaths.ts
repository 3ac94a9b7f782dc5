import { join } from 'node:path';

/** Where each thing lies in a library's folder. */
export function libraryPathsIn(folder: string) {
  return {
    folder,
    /** What the user made, and the list of photos. This is what a backup holds. */
    database: join(folder, 'library.sqlite'),
    /** Descriptors, which can all be made again. */
    derived: join(folder, 'derived.sqlite'),
    thumbnails: join(folder, 'thumbnails'),
    /** Where thumbnails are made on demand. It differs from `thumbnails` only in a read-only library. */
    newThumbnails: join(folder, 'thumbnails'),
    /** Pictures for large tiles, of which only the recently used are kept. */
    previews: join(folder, 'previews'),
    /** The square pictures of faces, each named by its photo's picture key first. */
    faces: join(folder, 'faces'),
    /** Segments of videos that Chromium cannot play as they are. */
    converted: join(folder, 'converted'),
    /** Full-size renderings and pasted pictures. */
    scratch: join(folder, 'scratch'),
    models: join(folder, 'models'),
    backups: join(folder, 'backups'),
    lock: join(folder, 'indexing.lock'),
    /** Held while files are moved, or sidecars written. */
    filesLock: join(folder, 'files.lock'),
    /** Present when a query met damage, so that the next start checks the databases in full. */
    suspect: join(folder, 'check-on-start'),
  };
}

export type LibraryPaths = ReturnType<typeof libraryPathsIn> & {
  /** Why nothing can be changed, where the databases are copies of a library that cannot be written. */
  readOnly?: string;
};

/** The endings of the files that make up one database. */
export const DATABASE_SUFFIXES = ['-wal', '-shm', ''];

/** The time, for a file name that sorts by it. */
export function nameOfNow(): string {
  return new Date().toISOString().replaceAll(':', '-');
}
