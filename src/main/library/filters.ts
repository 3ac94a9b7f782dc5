import type { Filter } from '../../shared/contract/browse.ts';
import type { Db } from './db.ts';
import { collapsedKinds, isUncovered } from './stacks.ts';
import { isWithin } from './subpaths.ts';
import { JOIN_BELOW } from './tags.ts';
import { refreshTextIndex, toMatchExpression } from './textIndex.ts';
import { IS_VIDEO } from './videos.ts';

/** A filter as SQL about a row named `photos`. What the user typed travels only as parameters. */
export function conditionOf(db: Db, filter: Filter): { sql: string; params: Record<string, unknown> } {
  const clauses = ['1'];
  const params: Record<string, unknown> = {};
  const need = (clause: string, values: Record<string, unknown> = {}) => {
    clauses.push(clause);
    Object.assign(params, values);
  };

  const { folder, albumId, tagIds, favourite, minRating, types, from, to, text } = filter;
  if (folder) need('photos.folder_id = @folderId', { folderId: folder.id });
  if (folder?.subpath) need(isWithin('photos.subpath', '@subpath'), { subpath: folder.subpath });
  // A cover lies where its members do.
  const locationClauses = clauses.length;
  if (albumId) need('photos.id IN (SELECT photo_id FROM album_photos WHERE album_id = @albumId)', { albumId });
  if (tagIds?.length) {
    const distinct = [...new Set(tagIds)];
    need(
      `photos.id IN (SELECT photo_id FROM tags AS top ${JOIN_BELOW}
         CROSS JOIN photo_tags ON tag_id = below.id WHERE top.id IN (SELECT value FROM json_each(@tagIds))
         GROUP BY photo_id HAVING count(DISTINCT top.id) = @tagCount)`,
      { tagIds: JSON.stringify(distinct), tagCount: distinct.length },
    );
  }
  if (favourite !== undefined) need('photos.favourite = @favourite', { favourite: Number(favourite) });
  if (minRating) need('photos.rating >= @minRating', { minRating });
  // Only marks that its still lacks bring out a Live Photo's movie. It is no video in its own right.
  const movieIsOut = isUncovered(db, ['live'], clauses.slice(locationClauses));
  if (filter.kind) need(filter.kind === 'video' ? IS_VIDEO : `NOT ${IS_VIDEO}`);
  if (types?.length) need('photos.type IN (SELECT value FROM json_each(@types))', { types: JSON.stringify(types) });
  if (from) need('photos.taken_at >= @from', { from });
  // A tilde sorts after all that can follow the prefix.
  if (to) need('photos.taken_at < @to', { to: `${to}~` });
  if (text?.trim()) {
    refreshTextIndex(db);
    need('photos.id IN (SELECT rowid FROM text_index WHERE text_index MATCH @match)', {
      match: toMatchExpression(text),
    });
  }
  // Asking for RAWs lists them, behind a JPEG or not.
  const collapsed = collapsedKinds(db).filter((kind) => kind !== 'live' && (kind !== 'raw' || !types?.includes('raw')));
  need(isUncovered(db, collapsed, clauses.slice(locationClauses)));
  need(movieIsOut);
  return { sql: clauses.join(' AND '), params };
}
