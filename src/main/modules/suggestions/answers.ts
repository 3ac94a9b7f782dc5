// The user's answers, as they are stored.
import { type Db, EACH } from '../../library/db.ts';

export type Answer = 'no' | 'skip';

/** Returns the photos whose answer is new. */
export function saveAnswers(db: Db, tagId: number, photoIds: number[], answer: Answer): number[] {
  return db.values(
    `INSERT INTO tag_answers SELECT value, ?, ? FROM ${EACH} WHERE true
     ON CONFLICT DO UPDATE SET answer = excluded.answer WHERE answer != excluded.answer RETURNING photo_id`,
    tagId,
    answer,
    JSON.stringify(photoIds),
  );
}

/** Taking a tag off a photo turns the photo down. Taking it off all its photos is a fresh start, and says nothing. */
export function noteUntagged(db: Db, tagId: number, photoIds: number[]): void {
  const remains = 'SELECT 1 FROM photo_tags CROSS JOIN visible_photos ON id = photo_id WHERE tag_id = ?';
  if (db.value(remains, tagId)) saveAnswers(db, tagId, photoIds, 'no');
}

export function forgetLesson(db: Db, tagId: number): number {
  return ['tag_answers', 'tag_boxes', 'tag_examples'].reduce(
    (rows, table) => rows + db.run(`DELETE FROM ${table} WHERE tag_id = ?`, tagId),
    0,
  );
}
