// The moments of videos: frames that searches hold beside the photos.
import { type Db, EACH } from './db.ts';
import { DescriptorTable } from './descriptors.ts';
import { IS_VIDEO } from './videos.ts';

export interface Moment {
  seconds: number;
  /** Its picture key, which follows from the video's and the time. */
  key: string;
}

/** The videos that fail the decoder past their poster, each with the reason as text. */
export const failedVideos = (db: Db) => new DescriptorTable(db, 'failed_videos', 1);
export const FAILED_VIDEOS = 'derived.failed_videos_v1';

export function retryMoments(db: Db, fileId: number): void {
  db.run(
    `DELETE FROM ${FAILED_VIDEOS} WHERE key = (SELECT picture_key FROM files JOIN photos ON photos.id = photo_id WHERE files.id = ?)`,
    fileId,
  );
}

/** Newest first, without those that have failed. A Live Photo's movie, which lies behind its still, needs none. */
export function videosWithoutMoments(db: Db): { id: number; key: string; isReadable: number }[] {
  return db.all(
    `SELECT id, picture_key AS key,
       online AND EXISTS (SELECT 1 FROM files WHERE photo_id = photos.id AND state = 'read' AND NOT in_cloud) AS isReadable
     FROM visible_photos AS photos WHERE ${IS_VIDEO} AND NOT EXISTS (SELECT 1 FROM moments WHERE video_id = photos.id)
       AND picture_key NOT IN (SELECT key FROM ${FAILED_VIDEOS})
       AND NOT EXISTS (SELECT 1 FROM stack_members WHERE member_id = photos.id) ORDER BY id DESC`,
  );
}

export function saveMoments(db: Db, videoId: number, moments: Moment[]): void {
  db.run('DELETE FROM moments WHERE video_id = ?', videoId);
  for (const { seconds, key } of moments) {
    const id = db.count("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'photos' RETURNING seq");
    db.run('INSERT INTO moments VALUES (?, ?, ?, ?)', id, videoId, seconds, key);
  }
}

/** Of the videos that have a moment with this key. Returns whether there were any. */
export function forgetMoments(db: Db, key: string): boolean {
  return db.run('DELETE FROM moments WHERE video_id IN (SELECT video_id FROM moments WHERE picture_key = ?)', key) > 0;
}

export function getMoments(db: Db, ids: number[]): Map<number, Moment & { videoId: number }> {
  const rows = db.all<Moment & { id: number; videoId: number }>(
    `SELECT id, video_id AS videoId, seconds, picture_key AS key FROM moments WHERE id IN ${EACH}`,
    JSON.stringify(ids),
  );
  return new Map(rows.map((row) => [row.id, row]));
}

export const momentsWithKey = (db: Db, key: string): number[] =>
  db.values('SELECT id FROM moments WHERE picture_key = ?', key);

export function allMoments(db: Db): [ids: number[], videoIds: number[]] {
  return JSON.parse(
    db.value('SELECT json_array(json_group_array(id), json_group_array(video_id)) FROM moments') as string,
  );
}

/** A moment as a picture, by its id or its key. It has its video's name and size. */
export function getMomentPicture(
  db: Db,
  by: 'id' | 'picture_key',
  value: number | string,
): { key: string; name: string; width: number; height: number } | undefined {
  return db.get(
    `SELECT moments.picture_key AS key, name, width, height FROM moments CROSS JOIN photos ON photos.id = video_id WHERE moments.${by} = ?`,
    value,
  );
}
