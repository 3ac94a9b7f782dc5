// Whether the library has a file's contents. Someone may format the card on the strength of the answer, so the
// database is not enough: the library's file must be there.
import { stat } from 'node:fs/promises';
import { stateOfFolder } from '../../indexing/scanning/drives.ts';
import { type Db, EACH } from '../../library/db.ts';
import { IN_WATCHED_FOLDER } from '../../library/folders.ts';
import { unindexedImports } from '../../library/imports.ts';
import { type Located, pathOf } from '../../library/subpaths.ts';
import { METADATA_VERSION } from '../../media/fileNames.ts';

export type Whereabouts =
  { state: 'present'; path: string } | { state: 'offline'; root: string } | { state: 'trashed' };

interface Candidate {
  path: string;
  bytes: number;
  /** Null where the file has not been read yet. */
  hash: string | null;
  /** Of the file when it had that hash. */
  modified?: number | null;
  /** As the file itself states it, if that is known. */
  capturedAt?: string | null;
  root?: string;
  isOffline?: number;
  isTrashed?: number;
}

function candidatesOf(db: Db, sizes: number[]): Candidate[] {
  const json = JSON.stringify(sizes);
  const rows = db.all<Omit<Candidate, 'path'> & Located>(
    `SELECT folders.path AS root, photos.subpath, photos.name, photos.bytes, photos.hash, files.modified,
         iif(files.state = 'read' AND metadata_version = ${METADATA_VERSION}, captured_at, NULL) AS capturedAt,
         NOT photos.online AS isOffline, photos.state = 'gone' AS isTrashed
       FROM photos CROSS JOIN folders ON folders.id = photos.folder_id
         LEFT JOIN files ON files.photo_id = photos.id AND files.hash = photos.hash
       WHERE photos.bytes IN ${EACH} AND removed_at IS NULL
         AND (photos.state IN ('shown', 'leaving') OR photos.state = 'gone' AND trashed)
     UNION ALL SELECT folders.path, subpath, name, bytes, hash, modified, NULL, 0, 0
       FROM files INDEXED BY files_by_state CROSS JOIN folders ON folders.id = folder_id
       WHERE state != 'read' AND state != 'online-only' AND bytes IN ${EACH} AND ${IN_WATCHED_FOLDER}`,
    json,
    json,
  );
  return [...rows.map((row) => ({ ...row, path: pathOf(row) })), ...unindexedImports(db)];
}

/** `hashAt` reads a file of the library. Only a file that `mayHave` accepts is worth hashing for `find`. */
export function libraryContents(db: Db, sizes: number[], hashAt: (path: string) => Promise<string | undefined>) {
  const bySize = Map.groupBy(candidatesOf(db, sizes), ({ bytes }) => bytes);
  const hashes = new Map<string, Promise<string | undefined>>();

  async function holds({ path, bytes, hash, modified }: Candidate, wanted: string): Promise<boolean> {
    const stats = await stat(path).catch(() => undefined);
    if (stats?.size !== bytes) return false;
    if (hash && stats.mtimeMs === modified) return true;
    if (!hashes.has(path)) hashes.set(path, hashAt(path));
    return (await hashes.get(path)) === wanted;
  }

  return {
    /** Some cameras give all RAWs one size, and a capture time is read much sooner than the whole file. */
    async mayHave(
      { bytes, modified }: { bytes: number; modified: number },
      captureTime?: () => Promise<string | null>,
    ) {
      const candidates = bySize.get(bytes);
      if (!candidates || !captureTime) return candidates !== undefined;
      if (candidates.some((each) => !each.capturedAt || each.modified === modified)) return true;
      const second = await captureTime();
      return !second || candidates.some(({ capturedAt }) => capturedAt?.startsWith(second));
    },

    async find(bytes: number, hash: string): Promise<Whereabouts | undefined> {
      const candidates = bySize.get(bytes)?.filter((each) => (each.hash ?? hash) === hash) ?? [];
      const listed = candidates.filter(({ isTrashed }) => !isTrashed);
      for (const candidate of listed)
        if (await holds(candidate, hash)) return { state: 'present', path: candidate.path };
      for (const { root, isOffline, hash: indexedAs } of listed) {
        if (!root || !indexedAs) continue;
        if (isOffline || (await stateOfFolder(root)).contents !== 'filled') return { state: 'offline', root };
      }
      return listed.length < candidates.length ? { state: 'trashed' } : undefined;
    },
  };
}
