// How many good matches each tag has among the photos that arrived since its last review.
import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Output } from '../../../shared/contract/index.ts';
import type { Counter, Db } from '../../library/db.ts';
import { JOIN_BELOW } from '../../library/tags.ts';
import type { EngineContext } from '../context.ts';
import { suggest } from './suggest.ts';

/** After each tag, the engine is left to other calls for this many times as long as the tag took. */
const REST = 3;
const MAX_REST_MS = 300;
const MAX_COUNTED = 2000;

const lastPhotoId = (db: Db) => db.count('SELECT coalesce(max(id), 0) FROM photos');

function catchUp(db: Db, tagId: number, last: number, stale: Counter[]): void {
  const isBehind = 'tag_id = @tagId AND last_photo_id < @last';
  if (!db.value(`SELECT 1 FROM tag_reviews WHERE ${isBehind}`, { tagId, last })) return;
  db.write(stale, () => db.run(`UPDATE tag_reviews SET last_photo_id = @last WHERE ${isBehind}`, { tagId, last }));
}

export const lastReviewed = (db: Db, tagId: number): number =>
  db.value<number>('SELECT last_photo_id FROM tag_reviews WHERE tag_id = ?', tagId) ?? lastPhotoId(db);

export const markReviewed = (db: Db, tagId: number): void => catchUp(db, tagId, lastPhotoId(db), ['searches']);

/** Changes with what the tag has been taught, and not with other marks. */
function signatureOf(db: Db, tagId: number): string | undefined {
  return db.value(
    `SELECT concat_ws(' ',
       (SELECT count(*) || ' ' || total(photo_id) FROM tags AS top ${JOIN_BELOW} CROSS JOIN photo_tags ON tag_id = below.id WHERE top.id = @tagId),
       (SELECT total(photo_id * length(answer)) FROM tag_answers WHERE tag_id = @tagId),
       (SELECT total(photo_id + x + width * height) FROM tag_boxes WHERE tag_id = @tagId),
       (SELECT total(length(example || tray)) FROM tag_examples WHERE tag_id = @tagId))`,
    { tagId },
  );
}

export function newCounter(context: EngineContext): () => Promise<Output<'suggestions.countNew'>> {
  const { db } = context;
  const known = new Map<number, { key: string; photos: number }>();
  const inTurn = pLimit(1);
  const closing = new AbortController();
  context.onClose(() => closing.abort());

  async function count(): Promise<Output<'suggestions.countNew'>> {
    const last = lastPhotoId(db);
    // A person's new photos are found by their faces.
    const tags = db.all<{ tagId: number; since: number }>(
      `SELECT tag_id AS tagId, last_photo_id AS since FROM tag_reviews WHERE last_photo_id < ? AND NOT EXISTS (
         SELECT 1 FROM tags AS top ${JOIN_BELOW} CROSS JOIN people ON people.tag_id = below.id WHERE top.id = tag_reviews.tag_id)`,
      last,
    );
    for (const { tagId, since } of tags) {
      await nextTurn();
      if (closing.signal.aborted) break;
      const start = performance.now();
      const key = [since, signatureOf(db, tagId), db.revision('photos', 'descriptors', 'models')].join();
      if (known.get(tagId)?.key === key || !db.value('SELECT 1 FROM tags WHERE id = ?', tagId)) continue;
      const { matches, good, hasMore, unseen } = await suggest(context, { tagId, filter: {}, top: MAX_COUNTED });
      const photos = matches.slice(0, good).filter(({ id }) => id > since).length;
      known.set(tagId, { key, photos });
      // Most tags gain nothing from an import, and would otherwise be counted again at every launch.
      if (photos === 0 && unseen === 0 && !hasMore && !context.libraryPaths.readOnly) catchUp(db, tagId, last, []);
      await pause(Math.min(MAX_REST_MS, REST * (performance.now() - start)));
    }
    return tags.flatMap(({ tagId }) => {
      const photos = known.get(tagId)?.photos;
      return photos ? { tagId, photos } : [];
    });
  }
  return () => inTurn(count);
}
