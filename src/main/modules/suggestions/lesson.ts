// All that a tag has been taught.
import { rect } from '../../../shared/contract/query.ts';
import { type Example, examplesQuery } from '../../../shared/contract/similar.ts';
import { isTooSmall } from '../../../shared/regions.ts';
import type { Groups } from '../../compute/groups.ts';
import type { Db } from '../../library/db.ts';
import { JOIN_BELOW } from '../../library/tags.ts';
import type { Answer } from './answers.ts';

export interface Lesson {
  /** The photos that have the tag or one below it, those turned down and those skipped, each in the order of their ids. */
  photos: Groups<number>;
  /** The positives in which a box shows the tagged thing. */
  boxes: Map<number, Example>;
  /** Phrases, and pictures from outside the library. */
  examples: Record<'like' | 'unlike' | 'neutral', Example[]>;
}

const BRANCH = `(SELECT below.id FROM tags AS top ${JOIN_BELOW} WHERE top.id = @tagId)`;
const hasTag = (photoId: string) =>
  `EXISTS (SELECT 1 FROM photo_tags WHERE photo_id = ${photoId} AND tag_id IN ${BRANCH})`;

export function photosWithTag(db: Db, tagId: number): number[] {
  // One string crosses from SQLite several times faster than 50,000 rows.
  const json = db.value<string>(`SELECT json_group_array(photo_id) FROM photo_tags WHERE tag_id IN ${BRANCH}`, {
    tagId,
  });
  const sorted = new Int32Array(JSON.parse(json ?? '[]')).sort();
  return Array.from(sorted).filter((id, index) => id !== sorted[index - 1]);
}

/** Boxes and examples may have come in a JSON import, so any that makes no sense is left out. */
export function readLesson(db: Db, tagId: number): Lesson {
  const answered = (answer: Answer) =>
    db.values<number>(
      `SELECT photo_id FROM tag_answers WHERE tag_id = @tagId AND answer = @answer
       AND NOT ${hasTag('tag_answers.photo_id')} ORDER BY photo_id`,
      { tagId, answer },
    );
  const boxes = db
    .all<{ photoId: number; box: string }>(
      `SELECT photo_id AS photoId, json_array(x, y, width, height) AS box FROM tag_boxes
       WHERE tag_id IN ${BRANCH} AND ${hasTag('tag_boxes.photo_id')} AND photo_id IN (SELECT id FROM visible_photos)
       ORDER BY photo_id`,
      { tagId },
    )
    .flatMap(({ photoId, box }): [number, Example][] => {
      const { data } = rect.safeParse(JSON.parse(box));
      return data && !isTooSmall(data) ? [[photoId, { source: { photoId }, region: { rect: data } }]] : [];
    });
  const inTray = (tray: string) =>
    db
      .values<string>(
        'SELECT example FROM tag_examples WHERE tag_id = ? AND tray = ? AND json_valid(example, 1)',
        tagId,
        tray,
      )
      .flatMap((json) => examplesQuery.shape.like.safeParse([JSON.parse(json)]).data ?? []);
  return {
    photos: { positive: photosWithTag(db, tagId), negative: answered('no'), neutral: answered('skip') },
    boxes: new Map(boxes),
    examples: { like: inTray('like'), unlike: inTray('unlike'), neutral: inTray('neutral') },
  };
}
