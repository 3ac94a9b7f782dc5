// Finds and stores the bursts and brackets of one day.
import type { Db } from '../../library/db.ts';
import { IS_VIDEO } from '../../library/videos.ts';
import { bracketMerits, type Frame, findSeries } from './algorithm/bursts.ts';
import { showSameScene } from './algorithm/sameScene.ts';

interface StoredFrame extends Frame {
  id: number;
  pictureKey: string;
  /** The picture whose sharpness counts for it. */
  measuredKey: string;
  /** Frames of one series have all of it in common. */
  source: string;
  /** The same for copies, and for edits that keep an exact time of capture. */
  shot: string;
  codedShot: string;
}

/** What is known of a picture, by its key. */
export interface Evidence {
  miniature(key: string): Uint8Array | undefined;
  sharpness(key: string): number | undefined;
}

/** A RAW is measured by its JPEG, which is quicker, and gives both bursts the same cover. */
export const MEASURED_KEY = `coalesce((SELECT jpeg.picture_key FROM stack_members CROSS JOIN photos AS jpeg ON jpeg.id = cover_id
  WHERE member_id = photos.id AND +kind = 'raw'), photos.picture_key)`;

const OF_DAY = "captured_at >= @day AND captured_at < @day || '~'";

/** Sub-seconds tell frames apart. Without them, their pictures must. */
const shotBy = (checksum: string) =>
  `json_array(captured_at, exposure_seconds, iif(captured_at GLOB '*.*[1-9]*', NULL, coalesce(${checksum}, hash)))`;

/** Trashed frames still bridge the pause that they left. */
function framesOfDay(db: Db, day: string): StoredFrame[] {
  return db.all(
    `SELECT id, picture_key AS pictureKey, ${MEASURED_KEY} AS measuredKey, unixepoch(captured_at, 'subsec') AS time,
       coalesce(exposure_seconds, 0) AS shutterSeconds,
       log2(exposure_seconds * coalesce(fields ->> '$.exposure.iso', 100) / pow(coalesce(fields ->> '$.exposure.fNumber', 1), 2)) AS exposure,
       json_array(folder_id, subpath, camera, type, width, height, substr(taken_at, 1, 10)) AS source,
       ${shotBy('pixel_checksum')} AS shot, ${shotBy('coded_checksum')} AS codedShot
     FROM photos CROSS JOIN photo_metadata ON photo_id = id
     WHERE ${OF_DAY} AND (state IN ('shown', 'leaving') OR state = 'gone' AND id IN (SELECT photo_id FROM burst_frames))
       AND camera IS NOT NULL AND NOT ${IS_VIDEO}
     ORDER BY captured_at, sort_key, id`,
    { day },
  );
}

/** A copy is for Duplicates to show, and an edit of a frame is no frame. */
function withoutCopies(frames: StoredFrame[]): StoredFrame[] {
  const firstOfEach = (all: StoredFrame[], key: 'shot' | 'codedShot') =>
    Array.from(Map.groupBy(all, (frame) => frame[key]).values(), ([first]) => first);
  return firstOfEach(firstOfEach(frames, 'shot'), 'codedShot');
}

/** Returns whether the day has or had any. */
export function findBurstsOfDay(db: Db, day: string, evidence: Evidence): boolean {
  const frames = framesOfDay(db, day);
  const areAlike = (a: StoredFrame, b: StoredFrame) => {
    const [first, second] = [a, b].map(({ pictureKey }) => evidence.miniature(pictureKey));
    return first !== undefined && second !== undefined && showSameScene(first, second);
  };
  const found = [...Map.groupBy(frames, ({ source }) => source).values()].flatMap((some) =>
    findSeries(withoutCopies(some), areAlike),
  );

  const removed = db.run(`DELETE FROM burst_frames WHERE photo_id IN (SELECT id FROM photos WHERE ${OF_DAY})`, { day });
  for (const { kind, frames } of found) {
    const merits =
      kind === 'bracket' ? bracketMerits(frames) : frames.map(({ measuredKey }) => evidence.sharpness(measuredKey));
    for (const [index, { id }] of frames.entries())
      db.run('INSERT INTO burst_frames VALUES (?, ?, ?, ?)', id, frames[0].id, kind, merits[index] ?? null);
  }
  return removed > 0 || found.length > 0;
}
