import type { Album } from '../../shared/contract/organise.ts';
import { TesseraError } from '../../shared/errors.ts';
import { numberedName } from '../../shared/namePattern.ts';
import { firstNumber } from '../../shared/numbering.ts';
import { byPhoto } from './byPhoto.ts';
import { type Db, EACH } from './db.ts';
import { collapsedKinds, isUncovered } from './stacks.ts';
import { compareNames } from './trees.ts';

export function listAlbums(db: Db): Album[] {
  const isInAlbum = 'EXISTS (SELECT 1 FROM album_photos WHERE album_id = @id AND photo_id = photos.id)';
  // SQLite sorts numbers before text, and takes the bare `photo_id` from the row that has the minimum.
  const summary = `SELECT count(*) AS photos, photo_id AS coverId, min(iif(is_cover, -9e99, coalesce(position, taken_at))),
      total(is_cover) AS covers
    FROM album_photos CROSS JOIN visible_photos AS photos ON photos.id = photo_id
    WHERE album_id = @id AND ${isUncovered(db, collapsedKinds(db), [isInAlbum])}`;
  type Summary = Pick<Album, 'photos' | 'coverId'> & { covers: number };
  return db
    .all<Pick<Album, 'id' | 'name' | 'folderId'>>('SELECT id, name, folder_id AS folderId FROM albums')
    .map((album) => {
      const { photos, coverId, covers } = db.get(summary, { id: album.id }) as Summary;
      return { ...album, photos, coverId, isCoverChosen: covers > 0, byHand: isOrderedByHand(db, album.id) };
    })
    .sort(compareNames);
}

const LAST_POSITION = 'SELECT max(position) FROM album_photos WHERE album_id = ?';

export const lastPosition = (db: Db, id: number) => db.value(LAST_POSITION, id) as number | null;

export const isOrderedByHand = (db: Db, id: number): boolean => lastPosition(db, id) !== null;

/** `photoIds` are one photo with the members of its stack, or none. */
export function setCover(db: Db, id: number, photoIds: number[]): number {
  const isCover = '(photo_id IN (SELECT value FROM json_each(@photoIds)))';
  return db.run(`UPDATE album_photos SET is_cover = ${isCover} WHERE album_id = @id AND is_cover != ${isCover}`, {
    id,
    photoIds: JSON.stringify(photoIds),
  });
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

function checkedName(db: Db, name: string): string {
  if (findAlbum(db, name)) throw new TesseraError('conflict', `There is already an album named “${name}”.`);
  return name.normalize('NFC');
}

export function createAlbum(db: Db, name: string): number {
  return db.insert('INSERT INTO albums (name) VALUES (?)', checkedName(db, name));
}

/** The album of this title for these photos, with a number after it where one that has none of them has that name. */
export function albumFor(db: Db, title: string, photoIds: number[]): { id: number; isNew: boolean } {
  const sharing = `SELECT 1 FROM album_photos WHERE album_id = ? AND photo_id IN ${EACH}`;
  const number = firstNumber((each) => {
    const id = findAlbum(db, numberedName(title, each));
    return id === undefined || Boolean(db.value(sharing, id, JSON.stringify(photoIds)));
  });
  const name = numberedName(title, number);
  const id = findAlbum(db, name);
  return { id: id ?? createAlbum(db, name), isNew: id === undefined };
}

export function renameAlbum(db: Db, id: number, name: string): number {
  return findAlbum(db, name) === id ? 0 : db.run('UPDATE albums SET name = ? WHERE id = ?', checkedName(db, name), id);
}

export function deleteAlbum(db: Db, id: number): number {
  db.run('DELETE FROM album_photos WHERE album_id = ?', id);
  return db.run('DELETE FROM albums WHERE id = ?', id);
}

/** In an album that is ordered by hand they go to the end, oldest first. */
export function addToAlbum(db: Db, id: number, photoIds: number[]): number {
  return db.run(
    `INSERT OR IGNORE INTO album_photos (photo_id, album_id, position)
     SELECT id, ?, ? + row_number() OVER (ORDER BY taken_at, name) FROM photos WHERE id IN ${EACH}`,
    id,
    lastPosition(db, id),
    JSON.stringify(photoIds),
  );
}

export function removeFromAlbum(db: Db, id: number, photoIds: number[]): number {
  return db.run(`DELETE FROM album_photos WHERE album_id = ? AND photo_id IN ${EACH}`, id, JSON.stringify(photoIds));
}
