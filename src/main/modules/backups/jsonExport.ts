// The text of the JSON export.
import { halveMiniature } from '../../compute/fingerprint/samePicture.ts';
import { MINIATURE } from '../../indexing/identity/describer.ts';
import { type Library, storedFingerprint } from '../../indexing/identity/recognise.ts';
import { type Db, EACH_PHOTO } from '../../library/db.ts';
import { IN_WATCHED_FOLDER, listRoots } from '../../library/folders.ts';
import { isMarkedSql } from '../../library/marks.ts';
import { IS_OUTSIDE_EXAMPLE, type OutsidePicture } from '../../library/outside.ts';
import { IS_EXAMPLE, listSearches } from '../../library/searches.ts';
import { readSetting } from '../../library/settings.ts';
import { listSmartAlbums } from '../../library/smartAlbums.ts';
import { type Located, pathOf } from '../../library/subpaths.ts';
import { TAKEN_OUT } from '../../library/takeoutAlbums.ts';
import { collectAlbums } from './jsonAlbums.ts';
import { jsonFieldsOf, readFields, tagFieldsOf } from './jsonFields.ts';
import { type ExportedPhoto, USER_DATA_FORMAT, type UserData } from './jsonFormat.ts';
import { collectTakeouts } from './jsonTakeouts.ts';

type Row = Located &
  Omit<NonNullable<ExportedPhoto['file']>, 'fingerprint'> & {
    id: number;
    hash: string;
    leftAt: number | null;
    rating: number | null;
    favourite: number | null;
    picked: number | null;
    ratingAt: number | null;
    favouriteAt: number | null;
    pickedAt: number | null;
    trashed: number;
    passedOn: number;
    copyRemains: number;
  };

/** Deleted photos are included, since their marks return with their files. */
function idsToExport(db: Db): number[] {
  return db.values(
    `SELECT id FROM photos WHERE ${IS_EXAMPLE} OR state != 'superseded' AND ${IN_WATCHED_FOLDER}
       AND (${isMarkedSql(db)} OR photos.id IN (${TAKEN_OUT})) ORDER BY state DESC, id`,
  );
}

const SELECT_ROWS = `SELECT photos.id, coalesce(folders.path, '') AS root, subpath, name, hash, left_at AS leftAt, trashed,
    passed_on AS passedOn, rating_at AS ratingAt, favourite_at AS favouriteAt, picked_at AS pickedAt,
    iif(picked OR picked_edited, picked, NULL) AS picked,
    left_at AND EXISTS (SELECT 1 FROM visible_photos WHERE hash = photos.hash) AS copyRemains,
    photos.type, width, height, bytes, file_date AS takenAt, captured_at AS capturedAt, inode, born,
    pixel_checksum AS pixelChecksum, coded_checksum AS codedChecksum,
    iif(rating OR rating_edited, rating, NULL) AS rating, iif(favourite OR favourite_edited, favourite, NULL) AS favourite
  FROM ${EACH_PHOTO} LEFT JOIN folders ON folders.id = folder_id`;

function toExported(photo: Row, fingerprint: Uint8Array | undefined): ExportedPhoto {
  const { type, width, height, bytes, takenAt, capturedAt, pixelChecksum, codedChecksum, inode, born } = photo;
  return {
    id: photo.id,
    path: pathOf(photo),
    hash: photo.hash,
    deleted: photo.leftAt === null ? undefined : true,
    trashed: photo.trashed ? true : undefined,
    passedOn: photo.passedOn ? true : undefined,
    copyRemains: photo.leftAt === null ? undefined : Boolean(photo.copyRemains),
    rating: photo.rating ?? undefined,
    favourite: photo.favourite === null ? undefined : Boolean(photo.favourite),
    picked: photo.picked === null ? undefined : Boolean(photo.picked),
    changedAt: {
      rating: photo.ratingAt ?? undefined,
      favourite: photo.favouriteAt ?? undefined,
      picked: photo.picked === null ? undefined : (photo.pickedAt ?? undefined),
    },
    file: {
      type,
      width,
      height,
      bytes,
      takenAt,
      capturedAt,
      pixelChecksum,
      codedChecksum,
      inode,
      born,
      fingerprint: fingerprint && Buffer.from(halveMiniature(fingerprint)).toString('base64'),
    },
  };
}

function collectPhotos(library: Library, ids: number[]): ExportedPhoto[] {
  const { db } = library;
  const withFields = readFields(db, jsonFieldsOf(db), ids);
  return db
    .all<Row>(SELECT_ROWS, JSON.stringify(ids))
    .map((photo) => withFields(toExported(photo, storedFingerprint(library, photo))));
}

/** With an empty list in place of the photos, which are those of `ids`. */
function collectAllButPhotos(db: Db, ids: number[]): UserData {
  const outside = db.all<OutsidePicture>(
    `SELECT hash, name, width, height, thumbnail FROM outside_pictures WHERE ${IS_OUTSIDE_EXAMPLE}`,
  );
  const tags = db.all<{ id: number; path: string }>('SELECT id, path FROM tags ORDER BY path');
  const withFields = readFields(
    db,
    tagFieldsOf(db),
    tags.map(({ id }) => id),
  );
  return {
    tessera: USER_DATA_FORMAT,
    folders: listRoots(db).map(({ id, path }) => ({ id, path })),
    tags: tags.map(withFields),
    ...collectAlbums(db, ids),
    takeoutAlbums: collectTakeouts(db, ids),
    photos: [],
    searches: listSearches(db).map(({ name, search, filter }) => ({ name, search, filter })),
    smartAlbums: listSmartAlbums(db).map(({ name, filter }) => ({ name, filter })),
    exportPresets: readSetting(db, 'exportPresets'),
    outsidePictures: outside.map((picture) => ({
      ...picture,
      thumbnail: Buffer.from(picture.thumbnail).toString('base64'),
    })),
  };
}

/** The objects of so many are collected young, and no string comes near the longest that there can be. */
const PHOTOS_A_PART = 500;

const toText = (value: unknown) => JSON.stringify(value, null, 1);

/** Gives `write` the text part by part, and returns how many photos it holds. */
export function writeUserData(library: Library, write: (text: string) => void): number {
  const { db, derived } = library;
  // Within a transaction, the table would be looked up again for each photo.
  derived.table(MINIATURE);
  return db.read(() => {
    const ids = idsToExport(db);
    const [head, tail] = toText(collectAllButPhotos(db, ids)).split(/(?<=\n "photos": \[)/);
    write(head);
    for (let start = 0; start < ids.length; start += PHOTOS_A_PART) {
      const photos = collectPhotos(library, ids.slice(start, start + PHOTOS_A_PART));
      if (start > 0) write(',');
      // Two levels deep, as in the whole.
      write(toText([photos]).slice('[\n ['.length, -'\n ]\n]'.length));
    }
    write(`${ids.length > 0 ? '\n ' : ''}${tail}\n`);
    return ids.length;
  });
}

export function userDataText(library: Library): string {
  const parts: string[] = [];
  writeUserData(library, (text) => parts.push(text));
  return parts.join('');
}
