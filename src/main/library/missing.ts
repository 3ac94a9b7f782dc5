// Photos whose files have gone, and whose marks wait.
import type { MissingPhoto } from '../../shared/contract/missing.ts';
import { albumsOf } from './albums.ts';
import { type Db, EACH } from './db.ts';
import { IN_WATCHED_FOLDER } from './folders.ts';
import { hasMarksSql } from './marks.ts';
import { type Located, pathOf } from './subpaths.ts';
import { tagsOf } from './tags.ts';

/** Nobody misses what they rejected and threw away. */
const isMissingSql = (db: Db) =>
  `state = 'gone' AND NOT (trashed AND (passed_on OR rating < 0)) AND ${IN_WATCHED_FOLDER} AND ${hasMarksSql(db)}`;

type Row = Located & Omit<MissingPhoto, 'favourite' | 'trashed'> & Record<'favourite' | 'trashed', number>;

/** Those that left last come first. */
export function listMissing(db: Db): Omit<MissingPhoto, 'hasThumbnail'>[] {
  const rows = db.all<Row>(
    `SELECT photos.id, coalesce(path, '') AS root, subpath, name, picture_key AS pictureKey, rating, favourite, trashed, left_at AS leftAt
     FROM photos INDEXED BY photos_gone LEFT JOIN folders ON folders.id = folder_id WHERE ${isMissingSql(db)} ORDER BY left_at DESC, photos.id`,
  );
  const ids = rows.map(({ id }) => id);
  const [tags, albums] = [tagsOf(db, ids), albumsOf(db, ids)];
  return rows.map(({ root, subpath, ...row }) => ({
    ...row,
    path: pathOf({ root, subpath, name: row.name }),
    favourite: Boolean(row.favourite),
    trashed: Boolean(row.trashed),
    tags: tags(row.id).map(({ path }) => path),
    albums: albums(row.id).map(({ name }) => name),
  }));
}

export function countMissing(db: Db): { missing: number; trashed: number } {
  return db.all<{ missing: number; trashed: number }>(
    `SELECT count(*) FILTER (WHERE NOT trashed) AS missing, count(*) FILTER (WHERE trashed) AS trashed
     FROM photos INDEXED BY photos_gone WHERE ${isMissingSql(db)}`,
  )[0];
}

export function missingAmong(db: Db, ids: number[]): number[] {
  return db.values(`SELECT id FROM photos WHERE id IN ${EACH} AND ${isMissingSql(db)}`, JSON.stringify(ids));
}

/** Of a photo that is known only from a JSON export. */
export function importedFingerprint(db: Db, id: number | undefined): Uint8Array | undefined {
  const text = db.value<string | null>(
    'SELECT imported_fingerprint FROM photo_metadata WHERE photo_id = ?',
    id ?? null,
  );
  return text ? Buffer.from(text, 'base64') : undefined;
}
