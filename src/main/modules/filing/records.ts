// Tells the library where files have gone, exactly as the next scan will find them, so that it reads nothing again.
import { supersede } from '../../indexing/identity/recognise.ts';
import { sidecarsOf } from '../../indexing/scanning/readDirectory.ts';
import type { Db } from '../../library/db.ts';
import { deleteFile, getFile, type StoredFile } from '../../library/files.ts';
import { relocatePhoto } from '../../library/photos.ts';
import { changeFilters } from '../../library/storedFilters.ts';
import { childOf, isWithin, pathOf } from '../../library/subpaths.ts';
import { above } from './directories.ts';
import { fitsCopyOf, type Stamp, statOf } from './files.ts';
import { type Directory, directoryKey, type FileAt, fileKey, named, type Origin } from './naming/shot.ts';
import { isSidecarOf } from './naming/sidecarNames.ts';
import type { Step } from './steps.ts';

export interface Arrival {
  to: FileAt;
  source: Stamp;
}

/** A photo of the last renaming or move. */
export interface LastMove {
  photoId: number;
  origin: Origin;
  path: string;
}

const IN_TREE = `folder_id = @folderId AND ${isWithin('subpath', '@subpath')}`;

export function announceMoves(db: Db): void {
  for (const counter of ['files', 'photos', 'folders', 'moves'] as const) db.bump(counter);
}

function fileAt(db: Db, file: FileAt): StoredFile | undefined {
  const sql = 'SELECT id FROM files WHERE folder_id = @folderId AND subpath = @subpath AND name = @name';
  return getFile(db, db.count(sql, { ...file }));
}

export function filesInTree(db: Db, directory: Directory): StoredFile[] {
  return db
    .values<number>(`SELECT id FROM files WHERE ${IN_TREE}`, { ...directory })
    .flatMap((id) => getFile(db, id) ?? []);
}

/** The file as it is now, if it is what the library knew. Any other change is left for a scan to find. */
function statsIfAsKnown(known: { bytes: number; modified: number }, { to, source }: Arrival) {
  const stats = statOf(pathOf(to));
  const wasKnown = known.bytes === source.bytes && known.modified === source.modified;
  return wasKnown && stats && fitsCopyOf(stats, source) ? stats : undefined;
}

/** `arrivalOf` tells where a sidecar of the file has gone. */
export function recordFile(
  db: Db,
  file: StoredFile,
  arrival: Arrival,
  arrivalOf: (sidecar: string) => Arrival | undefined,
): void {
  const { to, source } = arrival;
  const sidecars = sidecarsOf(file).map((known) => {
    const moved = arrivalOf(known.name);
    if (!moved) return [known.name, known.bytes, known.modified];
    const modified = statsIfAsKnown(known, moved)?.mtimeMs ?? known.modified;
    return [moved.to.name, known.bytes, modified];
  });
  // These may be newer than the last scan, since Tessera notes there what it writes.
  const states = db.all<{ name: string; bytes: number; modified: number }>(
    'SELECT name, bytes, modified FROM sidecars WHERE photo_id = ? ORDER BY subpath = ?, rowid',
    file.photoId,
    file.subpath,
  );
  for (const state of states) {
    const moved = arrivalOf(state.name);
    if (!moved) continue;
    db.run(
      `UPDATE OR REPLACE sidecars SET name = @newName, subpath = @subpath, modified = @newModified
       WHERE photo_id = @photoId AND name = @name AND modified = @modified`,
      {
        ...{ ...state, photoId: file.photoId, subpath: to.subpath, newName: moved.to.name },
        newModified: statsIfAsKnown(state, moved)?.mtimeMs ?? state.modified,
      },
    );
  }

  const stats = file.changed === source.changed ? statsIfAsKnown(file, arrival) : undefined;
  const seen = stats && { modified: stats.mtimeMs, changed: stats.ctimeMs, inode: stats.ino, born: stats.birthtimeMs };
  const moved = { ...file, ...to, ...seen, sidecars: sidecars.length > 0 ? JSON.stringify(sidecars) : '' };
  db.run(
    `UPDATE files SET (folder_id, subpath, name, modified, changed, inode, born, sidecars)
       = (@folderId, @subpath, @name, @modified, @changed, @inode, @born, @sidecars) WHERE id = @id`,
    moved,
  );
  if (file.photoId) relocatePhoto(db, file.photoId, moved);
}

/** Keeps a directory in the sidebar while it has no photos. An inode of 0 has the next scan look into it. */
export function keepListed(db: Db, directory: Directory): void {
  if (directory.subpath === '') return;
  keepListed(db, above(directory));
  db.run(
    `INSERT INTO directories (folder_id, subpath, inode, drive, skipped, listed) VALUES (@folderId, @subpath, 0, 'same', 0, 1)
     ON CONFLICT DO UPDATE SET listed = 1`,
    { ...directory },
  );
}

/**
 * While a drive of a cut-off move was away, a scan may have taken the file on the other for a new photo. That gives way
 * to the real one, which gets whatever marks it has had since.
 */
export function mergeScannedCopies(db: Db, pairs: { from: FileAt; to: FileAt }[]): void {
  for (const { from, to } of pairs) {
    const [source, copy] = [fileAt(db, from), fileAt(db, to)];
    if (!source?.photoId || !copy?.photoId || source.hash !== copy.hash) continue;
    deleteFile(db, (source.photoId < copy.photoId ? copy : source).id);
    supersede(db, Math.max(source.photoId, copy.photoId), Math.min(source.photoId, copy.photoId));
  }
}

/** `run` names the renaming or move, of which only the last is remembered. */
export function recordShots(db: Db, shots: Step[][], run: string): void {
  const listed = new Map<string, Directory>();
  for (const steps of shots) {
    for (const step of steps) {
      const { from, to, photo } = step;
      const file = fileAt(db, from);
      if (!file || file.photoId !== (photo?.id ?? null)) continue;
      // Of a file that has gone since the last scan.
      const stale = fileAt(db, to);
      if (stale) deleteFile(db, stale.id);
      const arrivalOf = (name: string) =>
        steps.find((each) => fileKey(each.from) === fileKey(named(from, name)) && isSidecarOf(each.to.name, to.name));
      recordFile(db, file, step, arrivalOf);
      if (directoryKey(from) !== directoryKey(to)) listed.set(directoryKey(from), from).set(directoryKey(to), to);
      if (!photo) continue;
      if (db.value('SELECT run FROM last_moves LIMIT 1') !== run) db.run('DELETE FROM last_moves');
      db.run('REPLACE INTO last_moves VALUES (?, ?, ?, ?)', photo.id, run, JSON.stringify(photo.origin), pathOf(to));
    }
  }
  for (const directory of listed.values()) keepListed(db, directory);
  announceMoves(db);
}

/** Of this run, or of whichever was the last. */
export function lastMoves(db: Db, run: string | null = null): LastMove[] {
  const sql = 'SELECT photo_id AS photoId, origin, path FROM last_moves WHERE run = coalesce(?, run)';
  return db.all<LastMove & { origin: string }>(sql, run).map((row) => ({ ...row, origin: JSON.parse(row.origin) }));
}

export function forgetDirectory(db: Db, directory: Directory): void {
  for (const { id } of filesInTree(db, directory)) deleteFile(db, id);
  db.run(`DELETE FROM directories WHERE ${IN_TREE}`, { ...directory });
}

/** Photos that are missing from the folder follow it too. Does nothing if a scan has already seen it go. */
export function recordFolder(db: Db, from: Directory, to: Directory): void {
  announceMoves(db);
  if (from.subpath === '') {
    db.run('UPDATE OR IGNORE folders SET path = ? WHERE id = ? AND path = ?', to.root, from.folderId, from.root);
    return;
  }
  const params = { ...from, toId: to.folderId, toSubpath: to.subpath };
  if (!db.value(`SELECT 1 FROM directories WHERE ${IN_TREE}`, params)) return;
  forgetDirectory(db, to);
  const newSubpath = 'subpath = @toSubpath || substr(subpath, length(@subpath) + 1)';
  db.run(
    `UPDATE OR REPLACE sidecars SET ${newSubpath}
     WHERE ${isWithin('subpath', '@subpath')} AND photo_id IN (SELECT id FROM photos WHERE ${IN_TREE} AND online)`,
    params,
  );
  const move = `SET folder_id = @toId, ${newSubpath} WHERE ${IN_TREE}`;
  db.run(`UPDATE photos ${move} AND online`, params);
  for (const table of ['files', 'directories']) db.run(`UPDATE ${table} ${move}`, params);
  for (const directory of [above(from), to]) keepListed(db, directory);
  changeFilters(db, ({ folder, ...rest }) => {
    if (folder?.id !== from.folderId || !`${folder.subpath}/`.startsWith(`${from.subpath}/`)) return undefined;
    const subpath = childOf(to.subpath, folder.subpath.slice(from.subpath.length + 1));
    return { ...rest, folder: { id: to.folderId, subpath } };
  });
  db.bump('searches');
}
