import type { Problem } from '../../shared/contract/library.ts';
import type { Db } from './db.ts';
import { IN_WATCHED_FOLDER } from './folders.ts';
import { FAILED_VIDEOS } from './moments.ts';
import { type Located, pathOf } from './subpaths.ts';
import { IS_VIDEO } from './videos.ts';

const PROBLEMS = `
  SELECT id AS fileId, folder_id, subpath, name, problem AS reason, state AS kind FROM files
    WHERE state != 'read' AND state IN ('unreadable', 'online-only')
  UNION ALL SELECT files.id, files.folder_id, files.subpath, files.name,
      iif(${IS_VIDEO}, 'The video is cut short, and plays as far as it goes.',
        'The file is damaged, and is shown as far as it can be read.'), 'damaged'
    FROM photos CROSS JOIN files ON photo_id = photos.id WHERE damaged AND files.state = 'read'
  UNION ALL SELECT files.id, files.folder_id, files.subpath, files.name,
      'The video fails after its poster, and is found by that alone. ' || CAST(failed.bytes AS TEXT), 'damaged'
    FROM ${FAILED_VIDEOS} AS failed CROSS JOIN visible_photos AS photos ON picture_key = failed.key
      CROSS JOIN files ON photo_id = photos.id WHERE NOT damaged AND files.state = 'read'
  UNION ALL SELECT min(files.id), folder_id, files.subpath, sidecars.name, min(sidecars.problem), 'sidecar'
    FROM sidecars CROSS JOIN files USING (photo_id) WHERE sidecars.problem IS NOT NULL GROUP BY folder_id, files.subpath, sidecars.name
  UNION ALL SELECT NULL, folder_id, subpath, '', problem, 'folder' FROM directories WHERE problem IS NOT NULL`;

export function listProblems(db: Db): (Problem & { fileId: number | null })[] {
  return db
    .all<Located & Omit<Problem, 'path'> & { fileId: number | null }>(
      `SELECT problems.*, path AS root FROM (${PROBLEMS}) AS problems JOIN folders ON folders.id = folder_id
       WHERE removed_at IS NULL ORDER BY root, subpath, name`,
    )
    .map((row) => ({ fileId: row.fileId, path: pathOf(row), reason: row.reason, kind: row.kind }));
}

export function countProblems(db: Db): number {
  return db.count(`SELECT count(*) FROM (${PROBLEMS}) WHERE ${IN_WATCHED_FOLDER}`);
}

export function countSkipped(db: Db): number {
  return db.count(`SELECT total(skipped) FROM directories WHERE ${IN_WATCHED_FOLDER}`);
}
