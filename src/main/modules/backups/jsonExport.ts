import type { Db } from '../../library/db.ts';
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
import { USER_DATA_FORMAT, type UserData } from './jsonFormat.ts';
import { collectTakeouts } from './jsonTakeouts.ts';

type Row = Located & {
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
  copyRemains: number;
  file: string;
  inode: number;
  born: number | null;
};

const base64Of = (bytes: Uint8Array | undefined) => bytes && Buffer.from(bytes).toString('base64');

/** Deleted photos are included, since their marks return with their files. */
export function collectUserData(
  db: Db,
  fingerprintOf: (photo: { id: number; hash: string }) => Uint8Array | undefined,
): UserData {
  const photos = db.all<Row>(
    `SELECT photos.id, coalesce(path, '') AS root, subpath, name, hash, left_at AS leftAt, trashed,
       rating_at AS ratingAt, favourite_at AS favouriteAt, picked_at AS pickedAt,
       iif(picked OR picked_edited, picked, NULL) AS picked,
       left_at AND EXISTS (SELECT 1 FROM visible_photos WHERE hash = photos.hash) AS copyRemains,
       json_object('type', type, 'width', width, 'height', height, 'bytes', bytes, 'takenAt', file_date,
         'capturedAt', captured_at, 'pixelChecksum', pixel_checksum) AS file, inode, born,
       iif(rating OR rating_edited, rating, NULL) AS rating, iif(favourite OR favourite_edited, favourite, NULL) AS favourite
     FROM photos LEFT JOIN folders ON folders.id = folder_id
     WHERE ${IS_EXAMPLE} OR state != 'superseded' AND ${IN_WATCHED_FOLDER}
       AND (${isMarkedSql(db)} OR photos.id IN (${TAKEN_OUT})) ORDER BY state DESC, photos.id`,
  );
  const outside = db.all<OutsidePicture>(
    `SELECT hash, name, width, height, thumbnail FROM outside_pictures WHERE ${IS_OUTSIDE_EXAMPLE}`,
  );
  const ids = photos.map(({ id }) => id);
  const photoFields = readFields(db, jsonFieldsOf(db), ids);
  const tags = db.all<{ id: number; path: string }>('SELECT id, path FROM tags ORDER BY path');
  const tagFields = readFields(
    db,
    tagFieldsOf(db),
    tags.map(({ id }) => id),
  );
  return {
    tessera: USER_DATA_FORMAT,
    folders: listRoots(db).map(({ id, path }) => ({ id, path })),
    tags: tags.map((tag) => ({ ...tag, ...tagFields(tag.id) })),
    ...collectAlbums(db, ids),
    takeoutAlbums: collectTakeouts(db, ids),
    photos: photos.map((photo) => ({
      id: photo.id,
      path: pathOf(photo),
      hash: photo.hash,
      deleted: photo.leftAt === null ? undefined : true,
      trashed: photo.trashed ? true : undefined,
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
        ...JSON.parse(photo.file),
        inode: photo.inode,
        born: photo.born,
        fingerprint: base64Of(fingerprintOf(photo)),
      },
      ...photoFields(photo.id),
    })),
    searches: listSearches(db).map(({ name, search, filter }) => ({ name, search, filter })),
    smartAlbums: listSmartAlbums(db).map(({ name, filter }) => ({ name, filter })),
    exportPresets: readSetting(db, 'exportPresets'),
    outsidePictures: outside.map((picture) => ({
      ...picture,
      thumbnail: Buffer.from(picture.thumbnail).toString('base64'),
    })),
  };
}
