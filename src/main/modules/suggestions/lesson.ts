// All that a tag has been taught.
import { rect } from '../../../shared/contract/query.ts';
import { type Example, examplesQuery } from '../../../shared/contract/similar.ts';
import { isTooSmall } from '../../../shared/regions.ts';
import type { Groups } from '../../compute/groups.ts';
import type { Db } from '../../library/db.ts';
import { scopeOfIds } from '../../library/scopes.ts';
import { coversOf } from '../../library/stacks.ts';
import { JOIN_BELOW } from '../../library/tags.ts';
import { carryOver, type Frame, frameOf } from '../people/index.ts';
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

/** Portraits are alike whoever is in them, so only faces can say where a person is. */
export const isPerson = (db: Db, tagId: number): boolean =>
  db.value('SELECT 1 FROM people WHERE tag_id = ?', tagId) !== undefined;

/** A stack counts if any of its files has the tag, which a RAW may have from its own sidecar. */
export function photosWithTag(db: Db, tagId: number): number[] {
  // One string crosses from SQLite several times faster than 50,000 rows.
  const json = db.value<string>(`SELECT json_group_array(photo_id) FROM photo_tags WHERE tag_id IN ${BRANCH}`, {
    tagId,
  });
  const ids: number[] = JSON.parse(json ?? '[]');
  const sorted = new Int32Array(ids.concat(coversOf(db, ids))).sort();
  return Array.from(sorted).filter((id, index) => id !== sorted[index - 1]);
}

/** Each box where it lies now, since its photo may have been turned. A crop loses it. */
function boxesOf(db: Db, tagId: number): Lesson['boxes'] {
  const rows = db.all<Frame & { photoId: number; box: string }>(
    `SELECT photo_id AS photoId, json_array(x, y, width, height) AS box, picture_key AS pictureKey, orientation, aspect
     FROM tag_boxes WHERE tag_id IN ${BRANCH} AND ${hasTag('tag_boxes.photo_id')} ORDER BY photo_id`,
    { tagId },
  );
  return new Map(
    rows.flatMap(({ photoId, box, ...drawnIn }): [number, Example][] => {
      const [drawn, frame] = [rect.safeParse(JSON.parse(box)).data, frameOf(db, photoId)];
      const now = drawn && frame && carryOver(drawn, drawnIn, frame);
      return now && !isTooSmall(now) ? [[photoId, { source: { photoId }, region: { rect: now } }]] : [];
    }),
  );
}

/** Boxes and examples may have come in a JSON import, so any that makes no sense is left out. */
export function readLesson(db: Db, tagId: number): Lesson {
  const positive = photosWithTag(db, tagId);
  const { allowed: isPositive } = scopeOfIds(positive);
  const answered = (answer: Answer) =>
    db
      .values<number>(
        'SELECT photo_id FROM tag_answers WHERE tag_id = ? AND answer = ? ORDER BY photo_id',
        tagId,
        answer,
      )
      .filter((id) => !isPositive[id]);
  const inTray = (tray: string) =>
    db
      .values<string>(
        'SELECT example FROM tag_examples WHERE tag_id = ? AND tray = ? AND json_valid(example, 1)',
        tagId,
        tray,
      )
      .flatMap((json) => examplesQuery.shape.like.safeParse([JSON.parse(json)]).data ?? []);
  return {
    photos: { positive, negative: answered('no'), neutral: answered('skip') },
    boxes: boxesOf(db, tagId),
    examples: { like: inTray('like'), unlike: inTray('unlike'), neutral: inTray('neutral') },
  };
}
