// What a list of very many photos shows of each.
import type { PhotoSummary } from '../../shared/contract/browse.ts';
import { type FileType, kindOfType } from '../../shared/fileTypes.ts';
import type { Db } from './db.ts';
import { ASKED } from './listing.ts';
import { type Located, pathOf } from './subpaths.ts';

type Row = [
  id: number,
  root: Located['root'],
  subpath: Located['subpath'],
  name: Located['name'],
  type: FileType,
  width: number,
  height: number,
  takenAt: string,
  gps: PhotoSummary['gps'],
  rating: number,
  tags: string[],
  pictureKey: string,
  online: number,
];

/** One string crosses into JavaScript several times faster than its rows. */
const SELECT_ROWS = `SELECT json_group_array(json_array(
    photos.id, folders.path, subpath, name, photos.type, width, height, substr(taken_at, 1, 19), fields -> '$.gps', rating,
    json((SELECT json_group_array(path ORDER BY path) FROM photo_tags JOIN tags ON tags.id = tag_id WHERE photo_tags.photo_id = photos.id)),
    picture_key, photos.online))
  FROM ${ASKED} CROSS JOIN folders ON folders.id = folder_id CROSS JOIN photo_metadata ON photo_id = photos.id`;

export function getSummaries(db: Db, ids: number[], thumbnailOf: (pictureKey: string) => string): PhotoSummary[] {
  const rows: Row[] = JSON.parse(db.value(SELECT_ROWS, JSON.stringify(ids)) as string);
  return rows.map(([id, root, subpath, name, type, width, height, takenAt, gps, rating, tags, pictureKey, online]) => ({
    id,
    path: pathOf({ root, subpath, name }),
    kind: kindOfType[type],
    width,
    height,
    takenAt,
    gps,
    rating,
    tags,
    thumbnail: thumbnailOf(pictureKey),
    online: online !== 0,
  }));
}

export function getPaths(db: Db, ids: number[]): [id: number, path: string][] {
  const sql = `SELECT json_group_array(json_array(photos.id, folders.path, subpath, name))
    FROM ${ASKED} CROSS JOIN folders ON folders.id = folder_id`;
  const rows: [number, string, string, string][] = JSON.parse(db.value(sql, JSON.stringify(ids)) as string);
  return rows.map(([id, root, subpath, name]) => [id, pathOf({ root, subpath, name })]);
}
