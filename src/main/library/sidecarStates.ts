// What each sidecar held when it was last read or written, which is the base of every merge with it.
import { type Metadata, NO_METADATA } from '../../shared/metadata.ts';
import { tagKey } from '../../shared/tagPaths.ts';
import { type Db, EACH } from './db.ts';
import { allLeftBehind, type LeftBehind, stillLeftBehind, withoutLeftBehind } from './leftBehind.ts';
import { wasEditedSql } from './marks.ts';
import { sortKeyOf } from './photos.ts';
import {
  compareCorrections,
  followOtherProgram,
  type SidecarCorrections,
  withoutCorrections,
} from './sidecarCorrections.ts';
import { tagsOf } from './tags.ts';

export interface SidecarFile {
  name: string;
  bytes: number;
  modified: number;
}

/** A sidecar as it is on disk now: what it says, or why it cannot be read. */
export type FreshSidecar = SidecarFile & ({ metadata: Metadata } | { problem: string });

export interface SidecarState extends SidecarFile {
  subpath: string;
  /** Null until it has been read. */
  metadata: Metadata | null;
  problem: string | null;
  /** Set where it was made for another photo of this name. */
  leftBehind: LeftBehind | null;
  /** When another program gave it its rating, or 0. */
  ratedAt: number;
  /** The keys of keywords that another program took out of it. */
  droppedKeywords: string[];
  corrections: SidecarCorrections | null;
}

export interface SidecarChange {
  before: SidecarState | undefined;
  after: SidecarState;
}

/** The latest come first. */
export function sidecarStatesOf(db: Db, photoId: number | null | undefined): SidecarState[] {
  return db
    .all<SidecarState & { metadata: string; leftBehind: string; droppedKeywords: string; corrections: string }>(
      `SELECT name, subpath, bytes, modified, metadata, problem, left_behind AS leftBehind, rated_at AS ratedAt,
         dropped_keywords AS droppedKeywords, corrections FROM sidecars WHERE photo_id = ? ORDER BY rowid DESC`,
      photoId ?? null,
    )
    .map((row) => ({
      ...row,
      metadata: JSON.parse(row.metadata),
      leftBehind: JSON.parse(row.leftBehind),
      droppedKeywords: JSON.parse(row.droppedKeywords),
      corrections: JSON.parse(row.corrections),
    }));
}

export function saveSidecarState(db: Db, photoId: number, state: SidecarState): void {
  db.run(
    'REPLACE INTO sidecars VALUES (@photoId, @name, @subpath, @bytes, @modified, @metadata, @problem, @leftBehind, @ratedAt, @droppedKeywords, @corrections)',
    {
      ...state,
      photoId,
      metadata: state.metadata && JSON.stringify(state.metadata),
      leftBehind: state.leftBehind && JSON.stringify(state.leftBehind),
      droppedKeywords: JSON.stringify(state.droppedKeywords),
      corrections: state.corrections && JSON.stringify(state.corrections),
    },
  );
}

/** The rows of sidecars that have gone are kept, to know them again beside another photo. */
export function clearSidecarProblems(db: Db, photoId: number): void {
  db.run('UPDATE sidecars SET problem = NULL WHERE photo_id = ? AND problem IS NOT NULL', photoId);
}

/** Has its sidecar written, if sidecars are kept up to date. */
export function noteSidecarStale(db: Db, photoId: number): void {
  db.run('INSERT INTO stale_sidecars (photo_id) SELECT ? FROM writing_sidecars', photoId);
}

/** Returns how many the second photo gains. */
export function inheritSidecars(db: Db, fromId: number, toId: number): number {
  const own = new Set(sidecarStatesOf(db, toId).flatMap(({ name, leftBehind }) => (leftBehind ? [] : name)));
  const gained = sidecarStatesOf(db, fromId).filter(({ name }) => !own.has(name));
  for (const state of gained.toReversed()) saveSidecarState(db, toId, { ...state, problem: null });
  return gained.length;
}

interface SidecarOwner {
  /** Undefined for a new photo. */
  id: number | undefined;
  hash: string;
  folderId: number;
  subpath: string;
  name: string;
}

const IS_THIS_SIDECAR = 'sidecars.name = @name AND sidecars.modified = @modified AND sidecars.bytes = @bytes';

/** It has been read before, but neither for this picture nor for a photo that still has it. */
function isLeftBehind(db: Db, { id, hash }: SidecarOwner, sidecar: SidecarFile): boolean {
  // Thousands of copies may have read it, so both searches stop at their first find.
  const sql = `SELECT EXISTS (SELECT 1 FROM sidecars WHERE ${IS_THIS_SIDECAR}) AND NOT EXISTS (
    SELECT 1 FROM sidecars CROSS JOIN photos ON photos.id = sidecars.photo_id LEFT JOIN files ON files.photo_id = photos.id
    WHERE ${IS_THIS_SIDECAR} AND left_behind IS NULL AND (photos.id = @id OR photos.hash = @hash
      OR photos.state = 'shown' AND files.hash = photos.hash AND EXISTS (
        SELECT 1 FROM json_each(nullif(files.sidecars, '')) WHERE value ->> 0 = @name AND value ->> 2 = @modified)))`;
  return db.value(sql, { ...sidecar, id: id ?? null, hash }) === 1;
}

const keywordKeys = (metadata: Metadata | null | undefined) => new Set(metadata?.keywords.map(tagKey));

/** Version 0.1.0 kept no record of the sidecars that it wrote. They show by stating all of their photo's marks. */
function statesMarksOfFormerPhoto(db: Db, photo: SidecarOwner, said: Metadata): boolean {
  const keywords = keywordKeys(said);
  // A rating alone may be chance, so it counts only where that version gave it, which left no time.
  const formers = db.values<number>(
    `SELECT id FROM photos WHERE folder_id = @folderId AND subpath = @subpath AND sort_key = @sortKey AND name = @name
       AND rating = @rating AND id != @id AND hash != @hash AND NOT EXISTS (SELECT 1 FROM sidecars WHERE photo_id = photos.id)
       AND iif(@keywords, ${wasEditedSql(db)}, rating_at IS NULL)`,
    { ...photo, id: photo.id ?? 0, sortKey: sortKeyOf(photo.name), rating: said.rating, keywords: keywords.size },
  );
  const keysOf = (former: number) => new Set(tagsOf(db, [former])(former).map(({ path }) => tagKey(path)));
  return formers.some((former) => keysOf(former).symmetricDifference(keywords).size === 0);
}

function timeOfRating(before: SidecarState | undefined, fresh: SidecarFile, rating: number | null): number {
  const isUntouched = before?.modified === fresh.modified && before.bytes === fresh.bytes;
  if (before && (before.metadata ? before.metadata.rating === rating : isUntouched)) return before.ratedAt;
  // Programs write 0 into every new sidecar, so it is a rating only where it replaces one.
  if (rating === 0 && !before?.metadata?.rating) return 0;
  return timeOfChange(before, fresh);
}

/** Some programs keep a file's time when they change it. */
const timeOfChange = (before: SidecarState | undefined, fresh: SidecarFile) =>
  before && fresh.modified <= before.modified ? Date.now() : Math.min(Date.now(), Math.floor(fresh.modified));

/** What is known of this very file under another name, or from the RAW that shares it with the photo. */
function knownElsewhere(db: Db, photo: SidecarOwner, { bytes, modified }: SidecarFile): SidecarState | undefined {
  const readers = db.values<number>(
    `SELECT photo_id FROM sidecars WHERE bytes = @bytes AND modified = @modified AND corrections IS NOT NULL AND photo_id IN (
       SELECT @id UNION ALL SELECT id FROM photos
       WHERE folder_id = @folderId AND subpath = @subpath AND sort_key = @sortKey AND name != @name AND state = 'shown')`,
    { ...photo, id: photo.id ?? null, sortKey: sortKeyOf(photo.name), bytes, modified },
  );
  return sidecarStatesOf(db, readers[0]).find((state) => state.modified === modified && state.bytes === bytes);
}

function droppedFrom(before: SidecarState | undefined, metadata: Metadata): string[] {
  // A sidecar without any list of keywords was written by a program that does not know them.
  if (!before || !metadata.keywordsComplete) return [];
  return [...keywordKeys(statementOf(before)).union(new Set(before.droppedKeywords)).difference(keywordKeys(metadata))];
}

/** Sets what a photo's sidecar holds now against what it held. One that cannot be read still says what it said. */
export function compareSidecar(db: Db, photo: SidecarOwner, fresh: FreshSidecar): SidecarChange {
  const { name, bytes, modified } = fresh;
  const { subpath } = photo;
  const earlier = sidecarStatesOf(db, photo.id).filter((state) => state.name === name);
  const before = earlier.find((state) => state.modified === modified) ?? earlier[0];
  const file = { name, subpath, bytes, modified };
  if ('problem' in fresh) {
    const unread = { metadata: null, leftBehind: null, ratedAt: 0, droppedKeywords: [], corrections: null };
    return { before, after: { ...unread, ...before, ...file, problem: fresh.problem } };
  }
  const { metadata } = fresh;
  const after = {
    ...file,
    metadata,
    problem: null,
    leftBehind: before?.leftBehind
      ? stillLeftBehind(before.leftBehind, metadata)
      : isLeftBehind(db, photo, file) || (!before && statesMarksOfFormerPhoto(db, photo, metadata))
        ? allLeftBehind(metadata)
        : null,
    ratedAt: timeOfRating(before, file, metadata.rating),
    droppedKeywords: droppedFrom(before, metadata),
    corrections: compareCorrections(before ?? knownElsewhere(db, photo, file), metadata, timeOfChange(before, file)),
  };
  return { before, after };
}

/** What the sidecar says about its photo. */
export function statementOf({ metadata, leftBehind, corrections }: SidecarState): Metadata {
  if (!metadata) return NO_METADATA;
  return withoutCorrections(leftBehind ? withoutLeftBehind(metadata, leftBehind) : metadata, corrections);
}

/** When another program gave the photo this rating in a sidecar, or 0. */
export function timeRatedInSidecar(db: Db, photoId: number, rating: number): number {
  const stating = sidecarStatesOf(db, photoId).filter((state) => statementOf(state).rating === rating);
  return Math.max(0, ...stating.map(({ ratedAt }) => ratedAt));
}

/** Records the change, and takes from it what another program did to marks that Tessera had in step with the sidecar. */
export function applySidecarChange(db: Db, photoId: number, { before, after }: SidecarChange): void {
  saveSidecarState(db, photoId, after);
  if (!before?.metadata) return;
  followOtherProgram(db, photoId, before.corrections, after.corrections);
  const [was, is] = [statementOf(before), statementOf(after)];
  if (is.rating !== null && is.rating !== was.rating) {
    const params = { photoId, was: was.rating, is: is.rating, at: after.ratedAt };
    db.run('UPDATE photos SET rating = @is, rating_at = @at WHERE id = @photoId AND rating = @was', params);
  }
  if (Boolean(is.picked) !== Boolean(was.picked)) {
    const params = { photoId, is: Number(Boolean(is.picked)), at: Date.now() };
    db.run('UPDATE photos SET picked = @is, picked_at = @at WHERE id = @photoId AND picked != @is', params);
  }
  const added = [...keywordKeys(is).difference(keywordKeys(before.metadata))];
  db.run(`DELETE FROM dismissed_keywords WHERE photo_id = ? AND key IN ${EACH}`, photoId, JSON.stringify(added));
}
