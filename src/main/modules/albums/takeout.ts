// Makes albums of the folders that a Google Takeout says are albums. Each album and photo is taken in once, so what
// the user then renames, takes out or deletes stays so.
import { toErrorData } from '../../../shared/errors.ts';
import { ensureAlbumFolder, moveAlbum } from '../../library/albumFolders.ts';
import { addToAlbum, albumFor } from '../../library/albums.ts';
import { type Db, EACH } from '../../library/db.ts';
import { pathOf } from '../../library/subpaths.ts';
import { FOLDER_OF_TAKEOUT_ALBUMS } from '../../library/takeoutAlbums.ts';
import { isInTakeout, type TakeoutAlbum } from '../../media/metadata/takeoutAlbum.ts';
import type { EngineContext } from '../context.ts';

const CHECK_EVERY_MS = 500;

interface Directory {
  folderId: number;
  root: string;
  subpath: string;
  record: string | null;
}

/** A large Takeout comes in parts. An album's folder may be in several of them, and its record is in only one. */
function albumDirectories(db: Db): Directory[] {
  if (!db.value('SELECT 1 FROM directories WHERE takeout_album IS NOT NULL')) return [];
  const directories = db.all<Directory>(
    `SELECT folder_id AS folderId, path AS root, subpath, takeout_album AS record
     FROM directories JOIN folders ON folders.id = folder_id WHERE removed_at IS NULL`,
  );
  const acrossParts = Map.groupBy(directories, (directory) => {
    const path = pathOf({ ...directory, name: '' });
    return isInTakeout(path) ? path.split(/[\\/]/).filter(Boolean).slice(-2).join('/') : path;
  });
  return [...acrossParts.values()].flatMap((parts) => {
    const record = parts.find((part) => part.record)?.record;
    return record ? parts.map((part) => ({ ...part, record: part.record ?? record })) : [];
  });
}

function newPhotosOf(db: Db, { folderId, subpath, record }: Directory): number[] {
  return db.values(
    `SELECT id FROM visible_photos AS photos WHERE folder_id = @folderId AND subpath = @subpath AND NOT EXISTS (
       SELECT 1 FROM takeout_photos WHERE photo_id = photos.id AND album_id = (SELECT album_id FROM takeout_albums WHERE key = @record))`,
    { folderId, subpath, record },
  );
}

function albumOf(db: Db, record: string, photoIds: number[]): number {
  const known = db.value<number>('SELECT album_id FROM takeout_albums WHERE key = ?', record);
  if (known) return known;
  const { title }: TakeoutAlbum = JSON.parse(record);
  const { id, isNew } = albumFor(db, title, photoIds);
  if (isNew) moveAlbum(db, id, ensureAlbumFolder(db, [FOLDER_OF_TAKEOUT_ALBUMS]));
  db.run('INSERT INTO takeout_albums VALUES (?, ?)', record, id);
  return id;
}

function takeIn(db: Db, record: string, photoIds: number[]): void {
  const albumId = albumOf(db, record, photoIds);
  const json = JSON.stringify(photoIds);
  // A later Takeout holds the same files again.
  const unseen = db.values<number>(
    `SELECT id FROM photos WHERE id IN ${EACH} AND NOT EXISTS (SELECT 1 FROM visible_photos AS twin
       CROSS JOIN takeout_photos ON photo_id = twin.id WHERE twin.hash = photos.hash AND album_id = ?)`,
    json,
    albumId,
  );
  if (db.value('SELECT 1 FROM albums WHERE id = ?', albumId)) addToAlbum(db, albumId, unseen);
  db.run(`INSERT OR IGNORE INTO takeout_photos SELECT value, ? FROM ${EACH}`, albumId, json);
}

/** Returns the function that catches up. Behind a window that also happens unasked, whenever indexing comes to rest. */
export function takeoutUpkeep({ db, libraryPaths, mode, emit, onClose }: EngineContext): () => void {
  const revision = () => db.revision('files', 'photos');
  let [done, seen] = [-1, -1];

  function catchUp(): void {
    if (libraryPaths.readOnly || done === revision()) return;
    done = revision();
    for (const directory of albumDirectories(db)) {
      if (newPhotosOf(db, directory).length === 0) continue;
      // Asked again, since another process may have been quicker.
      db.write(['marks'], () => takeIn(db, directory.record as string, newPhotosOf(db, directory)));
    }
  }

  function catchUpAtRest(): void {
    try {
      const before = seen;
      seen = revision();
      if (seen === before) catchUp();
    } catch (error) {
      emit({
        type: 'notice',
        message: `The albums of a Google Takeout could not be made. ${toErrorData(error).message}`,
      });
    }
  }

  const timer = mode === 'watch' ? setInterval(catchUpAtRest, CHECK_EVERY_MS) : undefined;
  onClose(() => clearInterval(timer));
  return catchUp;
}
