import type { Filter } from '../../shared/contract/browse.ts';
import type { Shape } from '../../shared/filterParts.ts';
import type { Db } from './db.ts';
import { type Condition, isSelectedBy, type KnownSets } from './idSets.ts';
import { IS_OF_LAST_IMPORT } from './imports.ts';
import { IS_PICKED, IS_WANTED } from './marks.ts';
import { refreshPlaces, SELECT_IN_AREA, selectInPlace } from './places.ts';
import { collapsedKinds, isUncovered } from './stacks.ts';
import { isWithin } from './subpaths.ts';
import { JOIN_BELOW } from './tags.ts';
import { textCondition } from './textCondition.ts';
import { refreshTextIndex } from './textIndex.ts';
import { IS_VIDEO } from './videos.ts';

/** Sides that differ by a fiftieth still look square. */
const SHAPES: Record<Shape, string> = {
  landscape: 'photos.width > 1.02 * photos.height',
  portrait: 'photos.height > 1.02 * photos.width',
  square: 'max(photos.width, photos.height) <= 1.02 * min(photos.width, photos.height)',
  panorama: '(photos.width >= 2 * photos.height OR photos.height >= 2.5 * photos.width)',
};

const hasPrecision = (test: string) =>
  `(SELECT date_precision ${test} FROM photo_metadata WHERE photo_metadata.photo_id = photos.id)`;
// A year or month alone is stored as its first midnight. Only such dates, and guesses, have their metadata parsed.
const IS_MONTH_KNOWN = `iif(substr(photos.taken_at, 6, 14) != '01-01T00:00:00', 1, ${hasPrecision("!= 'year'")})`;
export const IS_DAY_KNOWN = `iif(photos.captured_at IS NOT NULL AND substr(photos.taken_at, 9, 11) != '01T00:00:00', 1,
  ${hasPrecision("IN ('time', 'day')")})`;

/** A starred RAW must not be hidden with a JPEG that was rejected apart from it. */
const WANTED_BEHIND_REJECTED = `SELECT member_id FROM photos AS cover INDEXED BY photos_rejected
  CROSS JOIN stack_members ON cover_id = cover.id
  WHERE cover.rating < 0 AND EXISTS (SELECT 1 FROM photos WHERE id = member_id AND ${IS_WANTED})
    AND NOT EXISTS (SELECT 1 FROM stack_members AS other CROSS JOIN photos ON photos.id = other.cover_id
      WHERE other.member_id = stack_members.member_id AND photos.rating >= 0)`;

const among = (list: string) => `IN (SELECT value FROM json_each(@${list}))`;
const TAGGED = `SELECT photo_id FROM tags AS top ${JOIN_BELOW} CROSS JOIN photo_tags ON tag_id = below.id WHERE top.id ${among('tagIds')}`;

/** The moment at which the day began that lies this many days back. */
function startOfDayBefore(days: number): number {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - days).getTime();
}

/** A filter as SQL about a row named `photos`, good until the library changes. What the user typed travels only as parameters. */
export function conditionOf(db: Db, filter: Filter, known?: KnownSets): Condition {
  const clauses = ['1'];
  const params: Record<string, unknown> = {};
  const need = (clause: string, values: Record<string, unknown> = {}) => {
    clauses.push(clause);
    Object.assign(params, values);
  };

  const needSelected = (sql: string, values: Record<string, unknown>, isWanted = true) => {
    const found = isSelectedBy(db, `set${clauses.length}`, { sql, params: values }, known);
    need(isWanted ? found.sql : `NOT ${found.sql}`, found.params);
  };
  const needFacet = (clause: string, values: Record<string, unknown>) => {
    refreshTextIndex(db);
    needSelected(`SELECT photo_id FROM photo_facets WHERE ${clause}`, values);
  };

  const { folder, albumId, tagIds, favourite, minRating, types, from, to } = filter;
  if (folder) need('photos.folder_id = @folderId', { folderId: folder.id });
  if (folder?.subpath) need(isWithin('photos.subpath', '@subpath'), { subpath: folder.subpath });
  // A cover lies where its members do.
  const locationClauses = clauses.length;
  if (filter.lastImport) need(IS_OF_LAST_IMPORT);
  if (albumId) need('photos.id IN (SELECT photo_id FROM album_photos WHERE album_id = @albumId)', { albumId });
  if (tagIds?.length) {
    const distinct = [...new Set(tagIds)];
    const hasAll = distinct.length > 1 ? 'GROUP BY photo_id HAVING count(DISTINCT top.id) = @tagCount' : '';
    needSelected(`${TAGGED} ${hasAll}`, { tagIds: JSON.stringify(distinct), tagCount: distinct.length });
  }
  if (filter.anyTagIds?.length) needSelected(TAGGED, { tagIds: JSON.stringify(filter.anyTagIds) });
  if (favourite !== undefined) need('photos.favourite = @favourite', { favourite: Number(favourite) });
  if (minRating) need('photos.rating >= @minRating', { minRating });
  if (filter.picked) need(IS_PICKED);
  if (filter.rejected) need('photos.rating < 0');
  if (filter.label) needFacet('label = @label', { label: filter.label });
  // Only marks that its still lacks bring out a Live Photo's movie. It is no video in its own right.
  const movieIsOut = isUncovered(db, ['live'], clauses.slice(locationClauses));
  if (filter.kind) need(filter.kind === 'video' ? IS_VIDEO : `NOT ${IS_VIDEO}`);
  if (types?.length) need(`photos.type ${among('types')}`, { types: JSON.stringify(types) });
  if (from) need('photos.taken_at >= @from', { from });
  // A tilde sorts after all that can follow the prefix.
  if (to) need('photos.taken_at < @to', { to: `${to}~` });
  if (filter.ofAnyYear) {
    need('substr(photos.taken_at, 6, length(@ofAnyYear)) = @ofAnyYear', { ofAnyYear: filter.ofAnyYear });
    need(filter.ofAnyYear.length === 2 ? IS_MONTH_KNOWN : IS_DAY_KNOWN);
  }
  if (filter.cameras?.length) needFacet(`camera ${among('cameras')}`, { cameras: JSON.stringify(filter.cameras) });
  if (filter.lenses?.length) needFacet(`lens ${among('lenses')}`, { lenses: JSON.stringify(filter.lenses) });
  const words = textCondition(db, filter, (part) => conditionOf(db, part, known), known);
  if (words.sql) need(words.sql, words.params);
  // Asking for RAWs lists them, behind a JPEG or not.
  const collapsed = collapsedKinds(db).filter((kind) => kind !== 'live' && (kind !== 'raw' || !types?.includes('raw')));
  const isOut = `${isUncovered(db, collapsed, clauses.slice(locationClauses))} AND ${movieIsOut}`;
  need(filter.rejected === false ? `(${isOut} OR photos.id IN (${WANTED_BEHIND_REJECTED}))` : isOut);

  // What follows brings no member out from behind its cover: a RAW that lacks its JPEG's tag is no untagged photo.
  if (filter.notTagIds?.length) needSelected(TAGGED, { tagIds: JSON.stringify(filter.notTagIds) }, false);
  if (filter.untagged) need('NOT EXISTS (SELECT 1 FROM photo_tags WHERE photo_id = photos.id)');
  if (filter.picked === false) need(`NOT ${IS_PICKED}`);
  if (filter.rejected === false) need('photos.rating >= 0');
  if (filter.unrated) need('photos.rating = 0');
  if (filter.shape) need(SHAPES[filter.shape]);
  // A tall screenshot has the proportions of a panorama.
  const screenshot = filter.screenshot ?? (filter.shape === 'panorama' ? false : undefined);
  if (screenshot !== undefined) needFacet('is_screenshot = @screenshot', { screenshot: Number(screenshot) });
  if (filter.hasPlace !== undefined) needFacet('has_place = @hasPlace', { hasPlace: Number(filter.hasPlace) });
  if (filter.place ?? filter.area) refreshPlaces(db);
  if (filter.place) needSelected(selectInPlace(filter.place), filter.place);
  if (filter.area) needSelected(SELECT_IN_AREA, filter.area);
  if (filter.addedWithinDays !== undefined)
    need('photos.found_at >= @addedSince', { addedSince: startOfDayBefore(filter.addedWithinDays) });
  return { sql: clauses.join(' AND '), params };
}
