import type { Album } from '../../shared/contract/organise.ts';
import { TesseraError } from '../../shared/errors.ts';
import { byPhoto } from './byPhoto.ts';
import { type Db, EACH } from './db.ts';
import { collapsedKinds, isUncovered } from './stacks.ts';
import { compareNames } from './trees.ts';

export function listAlbums(db: Db): Album[] {
  const isInAlbum = 'EXISTS (SELECT 1 FROM album_photos WHERE album_id = albums.id AND photo_id = photos.id)';
  return db
    .all<Album>(
      `SELECT id, name, (SELECT count(*) FROM album_photos CROSS JOIN visible_photos AS photos ON photos.id = photo_id
         WHERE album_id = albums.id AND ${isUncovered(db, collapsedKinds(db), [isInAlbum])}) AS photos FROM albums`,
    )
    .sort(compareNames);
}

/** Returns a look-up of each of these photos' albums. */
export function albumsOf(db: Db, photoIds: number[]): (photoId: number) => { id: number; name: string }[] {
  return byPhoto(
    db,
    'SELECT photo_id AS photoId, id, name FROM album_photos JOIN albums ON album_id = id',
    'name',
    photoIds,
  );
}

export function albumName(db: Db, id: number): string {
  const name = db.value<string>('SELECT name FROM albums WHERE id = ?', id);
  if (name === undefined) throw new TesseraError('not-found', 'That album no longer exists.');
  return name;
}

export function findAlbum(db: Db, name: string): number | undefined {
  return db.value('SELECT id FROM albums WHERE name = ?', name.normalize('NFC'));
}

function freeName(db: Db, name: string): string {
  if (findAlbum(db, name)) throw new TesseraError('conflict', `There is already an album named “${name}”.`);
  return name.normalize('NFC');
}

export function createAlbum(db: Db, name: string): number {
  return db.insert('INSERT INTO albums (name) VALUES (?)', freeName(db, name));
}

export function renameAlbum(db: Db, id: number, name: string): number {
  return findAlbum(db, name) === id ? 0 : db.run('UPDATE albums SET name = ? WHERE id = ?', freeName(db, name), id);
}

export function deleteAlbum(db: Db, id: number): number {
  db.run('DELETE FROM album_photos WHERE album_id = ?', id);
  return db.run('DELETE FROM albums WHERE id = ?', id);
}

export function addToAlbum(db: Db, id: number, photoIds: number[]): number {
  return db.run(`INSERT OR IGNORE INTO album_photos SELECT value, ? FROM ${EACH}`, id, JSON.stringify(photoIds));
}

export function removeFromAlbum(db: Db, id: number, photoIds: number[]): number {
  return db.run(`DELETE FROM album_photos WHERE album_id = ? AND photo_id IN ${EACH}`, id, JSON.stringify(photoIds));
}
