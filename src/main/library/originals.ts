// Which file can be read for a picture key, for work that needs more than the thumbnail.
import { type Db, EACH } from './db.ts';
import { type Located, pathOf } from './subpaths.ts';

/** With the size and time that the file had when it was indexed. */
export interface Original {
  path: string;
  orientation: number | null;
  /** Set for a moment of a video. */
  seconds: number | null;
  bytes: number;
  modified: number;
}

/** The photos that show a picture, and the videos that have it as a moment. */
const OWNERS = `(SELECT id, NULL AS seconds FROM photos WHERE picture_key = @key
  UNION ALL SELECT video_id, seconds FROM moments WHERE picture_key = @key) AS owners`;

const READABLE = `${OWNERS} CROSS JOIN visible_photos AS photos USING (id) CROSS JOIN files ON files.photo_id = photos.id
  AND photos.online AND files.hash = photos.hash AND NOT in_cloud`;

export function originalOf(db: Db, key: string): Original | undefined {
  const file = db.get<Located & Omit<Original, 'path'>>(
    `SELECT folders.path AS root, files.subpath, files.name, files.bytes, modified, seconds,
       nullif(CAST(substr(picture_key, length(photos.hash) + 1) AS INTEGER), 0) AS orientation
     FROM ${READABLE} CROSS JOIN folders ON folders.id = files.folder_id`,
    { key },
  );
  if (!file) return undefined;
  const { root, subpath, name, ...rest } = file;
  return { path: pathOf(file), ...rest };
}

/** Those of the keys whose files are all offline or in the cloud. */
export function outOfReach(db: Db, keys: string[]): string[] {
  return db.values(
    `SELECT value FROM ${EACH} WHERE NOT EXISTS (SELECT 1 FROM ${READABLE.replaceAll('@key', 'value')})`,
    JSON.stringify(keys),
  );
}
