// A file's states: `unsure` while it may be a known photo that has moved or changed, `waiting` to be read, then `read`.
import type { FolderFilter } from '../../shared/contract/browse.ts';
import { LARGE_FILE_BYTES } from '../../shared/limits.ts';
import { type Db, EACH } from './db.ts';
import { isWithin, type Located } from './subpaths.ts';

/** What a scan can tell about a file without opening it. */
export interface ScannedFile {
  name: string;
  bytes: number;
  modified: number;
  changed: number;
  inode: number;
  /** 0 on a file system that keeps no birth times. */
  born: number;
  /** JSON: the name, size and time of each of its sidecars. */
  sidecars: string;
  /** Set when it is not to be read. */
  obstacle?: { state: 'unreadable' | 'online-only'; problem: string };
}

export interface StoredFile extends Omit<ScannedFile, 'obstacle'>, Located {
  id: number;
  folderId: number;
  foundAt: number;
  state: 'unsure' | 'waiting' | 'read' | 'unreadable' | 'online-only' | 'vanished';
  hash: string | null;
  photoId: number | null;
}

export interface KnownFile
  extends Pick<StoredFile, 'id' | 'name' | 'bytes' | 'modified' | 'changed' | 'sidecars' | 'state'> {
  born: number | null;
  inCloud: number;
}

const COLUMNS = `files.id, folder_id AS folderId, folders.path AS root, subpath, name, bytes, modified, changed, inode,
  born, sidecars, found_at AS foundAt, state, hash, photo_id AS photoId`;
const SELECT = `SELECT ${COLUMNS} FROM files JOIN folders ON folders.id = folder_id`;

/** Left to itself, SQLite goes through every file of each folder, so that each step of indexing would cost more in a larger library. */
const selectBy = (index: string) =>
  `SELECT ${COLUMNS} FROM files INDEXED BY ${index} CROSS JOIN folders ON folders.id = folder_id`;

const REACHABLE = `folder_id IN (SELECT id FROM folders WHERE removed_at IS NULL AND online) AND NOT EXISTS (
  SELECT 1 FROM directories AS away WHERE away.drive = 'away' AND away.folder_id = files.folder_id
    AND ${isWithin('files.subpath', 'away.subpath')})`;

export function getFile(db: Db, id: number): StoredFile | undefined {
  return db.get(`${SELECT} WHERE files.id = ?`, id);
}

export function filesOfPhotos(db: Db, photoIds: number[]): StoredFile[] {
  return db.all(`${SELECT} WHERE photo_id IN ${EACH}`, JSON.stringify(photoIds));
}

export function filesIn(db: Db, folderId: number, subpath: string): KnownFile[] {
  return db.all(
    'SELECT id, name, bytes, modified, changed, born, in_cloud AS inCloud, sidecars, state FROM files WHERE folder_id = ? AND subpath = ?',
    folderId,
    subpath,
  );
}

export function hasFiles(db: Db, folderId: number, subpath: string): boolean {
  const sql = `SELECT 1 FROM files WHERE folder_id = @folderId AND ${isWithin('subpath', '@subpath')}`;
  return db.value(sql, { folderId, subpath }) !== undefined;
}

/** A changed file gets a new id, so that work begun on its old content is not recorded. */
export function saveScannedFile(
  db: Db,
  folderId: number,
  subpath: string,
  scanned: ScannedFile,
  foundAt: number,
): void {
  const { obstacle, ...seen } = scanned;
  const params = { folderId, subpath, foundAt, ...seen };
  const photoId = db.value<number | null>(
    'DELETE FROM files WHERE folder_id = @folderId AND subpath = @subpath AND name = @name RETURNING photo_id',
    params,
  );
  // Which photo owns a known sidecar depends on which photos turn out to have left.
  const hasKnownSidecar = () =>
    db.value(
      'SELECT 1 FROM json_each(?) CROSS JOIN sidecars ON name = value ->> 0 AND modified = value ->> 2',
      seen.sidecars,
    );
  const mayBeKnown =
    photoId || db.value('SELECT 1 FROM photos WHERE bytes = ?', seen.bytes) || (seen.sidecars && hasKnownSidecar());
  db.run(
    `INSERT INTO files (folder_id, subpath, name, bytes, modified, changed, inode, born, sidecars, found_at, state, problem, photo_id)
     VALUES (@folderId, @subpath, @name, @bytes, @modified, @changed, @inode, @born, @sidecars, @foundAt, @state, @problem, @photoId)`,
    {
      ...params,
      state: obstacle?.state ?? (mayBeKnown ? 'unsure' : 'waiting'),
      problem: obstacle?.problem ?? null,
      photoId: photoId ?? null,
    },
  );
}

/** For a file whose content is as it was. */
export function saveAttributes(db: Db, id: number, born: number, inCloud: boolean): void {
  const photoId = db.value<number | null>(
    'UPDATE files SET born = ?, in_cloud = ? WHERE id = ? RETURNING photo_id',
    born,
    Number(inCloud),
    id,
  );
  db.run('UPDATE photos SET born = ? WHERE id = ? AND born IS NULL', born, photoId ?? null);
}

export function saveSidecars(db: Db, id: number, sidecars: string): void {
  db.run("UPDATE files SET sidecars = ?, state = iif(state = 'read', 'waiting', state) WHERE id = ?", sidecars, id);
}

/** The photo stays on show as `leaving` until it is known whether its file has only moved. */
export function deleteFile(db: Db, id: number): void {
  const file = getFile(db, id);
  if (!file) return;
  db.run('DELETE FROM files WHERE id = ?', id);
  db.run("UPDATE photos SET state = 'leaving' WHERE id = ? AND state = 'shown'", file.photoId);
  // The files in a renamed directory keep even their change times, and need not be hashed again. Nor is a large
  // file that was itself renamed, for which the scan would wait for minutes.
  db.run(
    `UPDATE files INDEXED BY unsure_files SET hash = @hash WHERE state = 'unsure' AND hash IS NULL AND inode = @inode
       AND bytes = @bytes AND modified = @modified
       AND (name = @name AND changed = @changed OR bytes > ${LARGE_FILE_BYTES} AND born = @born)`,
    { ...file },
  );
}

export function unsureFiles(db: Db): StoredFile[] {
  return db.all(`${selectBy('unsure_files')} WHERE state = 'unsure' AND ${REACHABLE} ORDER BY files.id`);
}

/** The latest scan's come first, so that a photo just added need not wait. Then the newest, as the timeline has them. */
export function waitingFiles(
  db: Db,
  limit: number,
  maxBytes = Number.MAX_SAFE_INTEGER,
  within?: FolderFilter,
): StoredFile[] {
  const isInFolder = within ? `folder_id = @id AND ${isWithin('subpath', '@subpath')}` : 'TRUE';
  return db.all(
    `${selectBy('waiting_files')} WHERE state = 'waiting' AND bytes <= @maxBytes AND ${isInFolder} AND ${REACHABLE}
     ORDER BY found_at DESC, modified DESC LIMIT @limit`,
    { maxBytes, limit, ...within },
  );
}

const PENDING = `files INDEXED BY files_by_state WHERE state != 'read' AND state IN ('unsure', 'waiting') AND ${REACHABLE}`;

export function countPending(db: Db): number {
  return db.count(`SELECT count(*) FROM ${PENDING}`);
}

export function hasPending(db: Db): boolean {
  return db.value(`SELECT 1 FROM ${PENDING} LIMIT 1`) !== undefined;
}

export function saveHash(db: Db, id: number, hash: string): void {
  db.run('UPDATE files SET hash = ? WHERE id = ?', hash, id);
}

/** The photo's old file, if it has one other than `exceptId`, has been replaced or has moved away. */
export function detachPhoto(db: Db, photoId: number | null, exceptId = 0): void {
  db.run("DELETE FROM files WHERE photo_id = ? AND id != ? AND state = 'read'", photoId, exceptId);
  db.run('UPDATE files SET photo_id = NULL WHERE photo_id = ? AND id != ?', photoId, exceptId);
}

export function setWaiting(db: Db, id: number, photoId: number | null): void {
  detachPhoto(db, photoId, id);
  db.run("UPDATE files SET state = 'waiting', photo_id = ? WHERE id = ?", photoId, id);
}

export function setRead(db: Db, id: number, hash: string, photoId: number): void {
  detachPhoto(db, photoId, id);
  db.run("UPDATE files SET state = 'read', hash = ?, photo_id = ? WHERE id = ?", hash, photoId, id);
}

export function setUnreadable(db: Db, id: number, problem: string): void {
  db.run("UPDATE files SET state = 'unreadable', problem = ? WHERE id = ?", problem, id);
}

/** Reading a file that the cloud has taken back would download it. */
const READ_AGAIN = `UPDATE files SET state = 'waiting' WHERE state = 'read' AND NOT in_cloud AND photo_id IN`;

/** Returns how many files now wait. */
export function readAgain(db: Db, pictureKeys: string[]): number {
  return db.run(`${READ_AGAIN} (SELECT id FROM photos WHERE picture_key IN ${EACH})`, JSON.stringify(pictureKeys));
}

/** The same for photos that were read by an older version of the code. */
export function readOutdatedAgain(db: Db, metadataVersion: number): number {
  return db.run(`${READ_AGAIN} (SELECT id FROM photos WHERE metadata_version < ?)`, metadataVersion);
}

export function retryFile(db: Db, id: number): void {
  // A file that the scan could not even look at is the next scan's to try.
  db.run("UPDATE files SET state = 'unsure', problem = NULL, hash = NULL WHERE id = ? AND changed != 0", id);
}

/** For a cause that lay with the installation. Returns how many files now wait. */
export function retryFilesWithProblem(db: Db, start: string): number {
  return db.run(
    `UPDATE files SET state = 'waiting', problem = NULL WHERE state != 'read' AND state = 'unreadable' AND instr(problem, ?) = 1`,
    start,
  );
}

/** Whether every photo of this size still has its file, so that another file of the size can only be new or a copy. */
export function areAllInPlace(db: Db, bytes: number): boolean {
  const sql = `SELECT 1 FROM photos WHERE bytes = ? AND NOT (state = 'shown' AND online
    AND EXISTS (SELECT 1 FROM files WHERE photo_id = photos.id AND files.state = 'read'))`;
  return db.value(sql, bytes) === undefined;
}

/** For a file that went between the scan and the read. The next scan forgets it, or finds it new. */
export function setVanished(db: Db, id: number): void {
  db.run("UPDATE files SET state = 'vanished', changed = 0 WHERE id = ?", id);
}

/** A copy that has not been read yet may turn out to be a move, now that its original has gone. */
export function reconsiderCopies(db: Db): void {
  db.run(
    "UPDATE files SET state = 'unsure' WHERE state != 'read' AND state = 'waiting' AND hash IN (SELECT hash FROM photos WHERE state = 'leaving')",
  );
}
