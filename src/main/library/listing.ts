// Reads photos: many for the grid, or a few in full.

import { resolve } from 'node:path';
import type { Filter, Photo, PhotoDetails, Sort, SortedPhotos } from '../../shared/contract/browse.ts';
import { TesseraError } from '../../shared/errors.ts';
import { kindOfType } from '../../shared/fileTypes.ts';
import { NO_METADATA } from '../../shared/metadata.ts';
import { realPathOfExistingPart } from '../disk/realPath.ts';
import { albumsOf } from './albums.ts';
import { storedCorrectionsOf } from './corrections.ts';
import { runsOfDays } from './dayRuns.ts';
import type { Db } from './db.ts';
import { conditionOf } from './filters.ts';
import { rootsAround } from './folders.ts';
import type { KnownSets } from './idSets.ts';
import { HAS_MOTION } from './livePhotos.ts';
import { IS_PICKED } from './marks.ts';
import type { StoredMetadata } from './metadata.ts';
import { getMomentPicture } from './moments.ts';
import { sortKeyOf } from './photos.ts';
import { placesOf } from './places.ts';
import { collapsedKinds, kindsCovered, stackPathsOf } from './stacks.ts';
import { type Located, lastNameOf, parentOf, pathOf } from './subpaths.ts';
import { tagsOf } from './tags.ts';
import { DURATION } from './videos.ts';

const ORDERS = {
  date: ['taken_at', 'name'],
  name: ['sort_key', 'name', 'subpath'],
  rating: ['rating', 'taken_at', 'name'],
  size: ['bytes'],
  // Photos without a position follow the others.
  manual: [
    'coalesce((SELECT position FROM album_photos WHERE photo_id = photos.id AND album_id = @albumId), 9e99)',
    'taken_at',
    'name',
    'photos.id',
  ],
};

/** SQL that sorts rows named `photos`. An album's own order needs the parameter `albumId`. */
export const orderOf = ({ by, descending }: Sort): string =>
  ORDERS[by].map((column) => `${column} ${descending ? 'DESC' : 'ASC'}`).join(', ');

export function listPhotos(db: Db, filter: Filter, sort: Sort): SortedPhotos {
  const { sql, params } = conditionOf(db, filter);
  if (sort.by === 'manual' && !filter.albumId)
    throw new TesseraError('invalid-input', 'Only an album has a manual order.');
  // One string crosses into JavaScript several times faster than 100,000 rows.
  const [ids, aspects, days] = db
    .all<{ columns: string }>(
      `SELECT json_array(json_group_array(id), json_group_array(max(1, width * 1000 / height)), group_concat(substr(taken_at, 1, 10), '')) AS columns
     FROM (SELECT id, width, height, taken_at FROM visible_photos AS photos WHERE ${sql} ORDER BY ${orderOf(sort)} LIMIT -1)`,
      params,
    )
    .flatMap(({ columns }) => JSON.parse(columns)) as [number[], number[], string | null];
  return { ids, aspects, days: sort.by === 'date' ? runsOfDays(db, ids, days ?? '') : [] };
}

export function idsMatching(db: Db, filter: Filter, known?: KnownSets): number[] {
  const { sql, params } = conditionOf(db, filter, known);
  return JSON.parse(
    db.value<string>(`SELECT json_group_array(id) FROM visible_photos AS photos WHERE ${sql}`, params) ?? '[]',
  );
}

/** Each photo that has changed since then, and whether it is now listed without a filter. */
export function listedSince(db: Db, change: number): [photoId: number, isListed: number][] {
  const { sql, params } = conditionOf(db, {});
  return JSON.parse(
    db.value(
      `SELECT json_group_array(json_array(photo_id, EXISTS (SELECT 1 FROM visible_photos AS photos WHERE id = photo_id AND ${sql})))
       FROM photo_changes WHERE sequence > @change`,
      { ...params, change },
    ) as string,
  );
}

export function countOffline(db: Db): number {
  const { sql, params } = conditionOf(db, {});
  return db.count(`SELECT count(*) FROM visible_photos AS photos WHERE ${sql} AND NOT online`, params);
}

type Flag = 'favourite' | 'picked' | 'online' | 'damaged' | 'live';
type PhotoRow = Omit<Photo, Flag | 'kind' | 'coverOf'> & Record<Flag, number> & { coverOf: string };

const photoColumns = (
  db: Db,
) => `photos.id, name, picture_key AS pictureKey, photos.type, width, height, substr(taken_at, 1, 19) AS takenAt, rating, favourite, photos.online, damaged,
  ${IS_PICKED} AS picked, label, date_precision AS datePrecision, ${DURATION} AS duration, ${HAS_MOTION} AS live,
  ${kindsCovered(db, collapsedKinds(db))} AS coverOf`;
/** The photos of a list of ids, in its order. */
export const ASKED = 'json_each(?) AS asked CROSS JOIN visible_photos AS photos ON photos.id = asked.value';

function toPhoto(row: PhotoRow): Photo {
  const { id, name, pictureKey, type, width, height, duration, takenAt, rating } = row;
  const [favourite, online, damaged] = [row.favourite !== 0, row.online !== 0, row.damaged !== 0];
  const coverOf = row.coverOf === '[]' ? [] : JSON.parse(row.coverOf);
  const kind = kindOfType[type];
  return {
    id,
    name,
    pictureKey,
    kind,
    type,
    width,
    height,
    duration,
    takenAt,
    datePrecision: row.datePrecision,
    rating,
    favourite,
    picked: row.picked !== 0,
    label: row.label,
    online,
    damaged,
    live: row.live !== 0 || coverOf.includes('live'),
    coverOf,
  };
}

export function getPhotos(db: Db, ids: number[]): Photo[] {
  const sql = `SELECT ${photoColumns(db)} FROM ${ASKED} CROSS JOIN photo_metadata ON photo_id = photos.id`;
  return db.all<PhotoRow>(sql, JSON.stringify(ids)).map(toPhoto);
}

export function getDetails(db: Db, ids: number[]): Omit<PhotoDetails, 'thumbnail'>[] {
  const rows = db.all<PhotoRow & Located & Pick<PhotoDetails, 'hash' | 'bytes'> & { folderId: number; fields: string }>(
    `SELECT ${photoColumns(db)}, folder_id AS folderId, folders.path AS root, subpath, hash, bytes, fields
     FROM ${ASKED} CROSS JOIN folders ON folders.id = folder_id CROSS JOIN photo_metadata ON photo_id = photos.id`,
    JSON.stringify(ids),
  );
  const [tags, albums, stack] = [tagsOf(db, ids), albumsOf(db, ids), stackPathsOf(db, ids)];
  const corrections = storedCorrectionsOf(db, ids);
  const placeOf = placesOf(db, ids);
  return rows.map((row) => {
    const photo = toPhoto(row);
    const metadata: Partial<StoredMetadata> = JSON.parse(row.fields);
    const { place, placeInFile } = placeOf(row.id);
    // One literal: an object that grows to this many fields becomes a slow dictionary.
    return {
      id: photo.id,
      name: photo.name,
      pictureKey: photo.pictureKey,
      kind: photo.kind,
      type: photo.type,
      width: photo.width,
      height: photo.height,
      duration: photo.duration,
      takenAt: photo.takenAt,
      rating: photo.rating,
      favourite: photo.favourite,
      picked: photo.picked,
      online: photo.online,
      damaged: photo.damaged,
      live: photo.live,
      coverOf: photo.coverOf,
      path: pathOf(row),
      folder: { id: row.folderId, subpath: row.subpath },
      hash: row.hash,
      bytes: row.bytes,
      datePrecision: row.datePrecision,
      dateSource: metadata.dateSource ?? null,
      corrected: corrections(row.id).map(({ field }) => field),
      offset: metadata.offset ?? null,
      camera: metadata.camera ?? null,
      lens: metadata.lens ?? null,
      exposure: metadata.exposure ?? NO_METADATA.exposure,
      gps: metadata.gps ?? null,
      place,
      placeInFile,
      title: metadata.title ?? null,
      caption: metadata.caption ?? null,
      creator: metadata.creator ?? null,
      copyright: metadata.copyright ?? null,
      label: photo.label,
      tags: tags(row.id),
      albums: albums(row.id),
      stack: stack(row.id),
    };
  });
}

export function findPhoto(db: Db, path: string): number | undefined {
  const [location] = rootsAround(db, path);
  if (!location) return undefined;
  const name = lastNameOf(location.subpath);
  return db.value(
    'SELECT id FROM visible_photos WHERE folder_id = ? AND subpath = ? AND sort_key = ? AND name = ? ORDER BY online DESC, state DESC',
    location.root.id,
    parentOf(location.subpath),
    sortKeyOf(name),
    name,
  );
}

/** Also of a photo whose file has gone, since a saved search may still use it as an example, and of a video's moment. */
export function getPicture(
  db: Db,
  id: number,
): { key: string; name: string; width: number; height: number } | undefined {
  return (
    db.get('SELECT picture_key AS key, name, width, height FROM photos WHERE id = ?', id) ??
    getMomentPicture(db, 'id', id)
  );
}

/** For a photo whose file has gone, where it was last seen. */
export function pathOfPhoto(db: Db, id: number): string {
  const sql =
    "SELECT coalesce(path, '') AS root, subpath, name FROM photos LEFT JOIN folders ON folders.id = folder_id WHERE photos.id = ?";
  return pathOf(db.get(sql, id) as Located);
}

/** The orientation that the user or a sidecar gives the photo in place of its file's. Its picture key ends in it. */
export function replacedOrientation({ pictureKey, hash }: Pick<PhotoDetails, 'pictureKey' | 'hash'>): number | null {
  return Number(pictureKey.slice(hash.length)) || null;
}

/** Watched folders are stored by their real paths, and the user may name a photo through a link. */
export function photoAt(db: Db, path: string): number | undefined {
  return findPhoto(db, resolve(path)) ?? findPhoto(db, realPathOfExistingPart(resolve(path)));
}
