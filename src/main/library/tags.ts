// Tags are caseless: each is found by its key, and keeps the spelling that it was first given.
import type { Tag } from '../../shared/contract/organise.ts';
import { TesseraError } from '../../shared/errors.ts';
import { exceededTagLimit, tagKey, tidyTagPath } from '../../shared/tagPaths.ts';
import type { Scope } from '../compute/scope.ts';
import { byPhoto } from './byPhoto.ts';
import { type Db, EACH } from './db.ts';
import { markCounter } from './stacks.ts';
import { childOf, isWithin, lastNameOf, parentOf } from './subpaths.ts';
import { compareNames, nest } from './trees.ts';

interface StoredTag {
  id: number;
  path: string;
  key: string;
}

/** SQL that joins each tag named `top` to itself and the tags below it, named `below`. The range lets it use the index. */
export const JOIN_BELOW = `CROSS JOIN tags AS below
  ON below.key >= top.key AND below.key < top.key || '0' AND ${isWithin('below.key', 'top.key')}`;

export function checkedPath(path: string): string {
  const exceeded = exceededTagLimit(path);
  if (exceeded) throw new TesseraError('invalid-input', exceeded);
  const tidied = tidyTagPath(path);
  if (!tidied)
    throw new TesseraError('invalid-input', 'A tag needs a name. A slash only parts the levels, as in Places/Rome.');
  return tidied;
}

export function findTag(db: Db, path: string): StoredTag | undefined {
  return db.get('SELECT * FROM tags WHERE key = ?', tagKey(path));
}

/** Makes the path's parents, and returns it with their spelling. */
function underParents(db: Db, path: string): string {
  return parentOf(path) ? childOf(makeTag(db, parentOf(path)).path, lastNameOf(path)) : path;
}

function makeTag(db: Db, path: string): StoredTag {
  const existing = findTag(db, path);
  if (existing) return existing;
  const tag = { path: underParents(db, path), key: tagKey(path) };
  return { ...tag, id: db.insert('INSERT INTO tags (path, key) VALUES (@path, @key)', tag) };
}

/** The tag and all below it, level by level. */
function branchOf(db: Db, id: number): StoredTag[] {
  const branch = db.all<StoredTag>(
    `SELECT below.* FROM tags AS top ${JOIN_BELOW} WHERE top.id = ? ORDER BY length(below.key)`,
    id,
  );
  if (branch.length === 0) throw new TesseraError('not-found', 'That tag no longer exists.');
  return branch;
}

function photosWith(db: Db, tag: StoredTag): number[] {
  return db.values('SELECT photo_id FROM photo_tags WHERE tag_id = ?', tag.id);
}

function putOn(db: Db, photoIds: number[], tag: StoredTag): number {
  return db.run(`INSERT OR IGNORE INTO photo_tags SELECT value, ?, 0 FROM ${EACH}`, tag.id, JSON.stringify(photoIds));
}

/** Keeps the photos' files and sidecars from putting the tag back. */
export function dismissKeyword(db: Db, photoIds: number[], path: string): void {
  db.run(
    `INSERT OR IGNORE INTO dismissed_keywords SELECT value, ?, ? FROM ${EACH}`,
    tidyTagPath(path),
    tagKey(path),
    JSON.stringify(photoIds),
  );
}

/** For a path that the user typed. `tidyTagPath` makes one from a file acceptable. */
export function addTag(db: Db, photoIds: number[], path: string): number {
  const tidied = checkedPath(path);
  return photoIds.length === 0 ? 0 : putOn(db, photoIds, makeTag(db, tidied));
}

/** Returns the id of the tag, which may exist already. */
export function createTag(db: Db, path: string): number {
  return makeTag(db, checkedPath(path)).id;
}

/** Returns the photos that had it. */
export function removeTag(db: Db, photoIds: number[], path: string): number[] {
  const tag = findTag(db, checkedPath(path));
  if (!tag) return [];
  const untagged = db.values<number>(
    `DELETE FROM photo_tags WHERE tag_id = ? AND photo_id IN ${EACH} RETURNING photo_id`,
    tag.id,
    JSON.stringify(photoIds),
  );
  dismissKeyword(db, untagged, tag.path);
  return untagged;
}

/** Only ever adds: an editor that drops a file's keywords must not cost the photo its tags. */
export function importKeywords(db: Db, photoId: number, keywords: string[]): void {
  for (const path of keywords.map(tidyTagPath).filter(Boolean)) {
    if (db.value('SELECT 1 FROM dismissed_keywords WHERE photo_id = ? AND key = ?', photoId, tagKey(path))) continue;
    db.run('INSERT OR IGNORE INTO photo_tags VALUES (?, ?, 1)', photoId, makeTag(db, path).id);
  }
}

/**
 * Makes a tag that an export lists, and returns its id. An older export may list thousands of levels past the limits:
 * their parent stands for them, and those that a photo has come with that photo.
 */
export function importTag(db: Db, path: string): number | undefined {
  const tidied = tidyTagPath(path);
  if (tidied) return makeTag(db, (exceededTagLimit(path) && parentOf(tidied)) || tidied).id;
}

function dropTag(db: Db, tag: StoredTag, successor: StoredTag | undefined): void {
  db.run('REPLACE INTO former_tags VALUES (?, ?)', tag.id, successor?.id ?? null);
  db.run('DELETE FROM photo_tags WHERE tag_id = ?', tag.id);
  db.run('DELETE FROM tags WHERE id = ?', tag.id);
}

/** Returns how many tags went. */
export function deleteTag(db: Db, id: number): number {
  const branch = branchOf(db, id);
  const parent = findTag(db, parentOf(branch[0].path));
  for (const tag of branch) {
    dismissKeyword(db, photosWith(db, tag), tag.path);
    dropTag(db, tag, parent);
  }
  return branch.length;
}

/** Returns how many tags moved, and the id that each merged tag now has. `merge` passes on what a tag holds before it goes. */
export function renameTag(
  db: Db,
  id: number,
  to: string,
  merge: (fromId: number, toId: number) => void,
): { moved: number; merged: Map<number, number> } {
  const branch = branchOf(db, id);
  const [[top], target] = [branch, checkedPath(to)];
  if (tagKey(target).startsWith(`${top.key}/`))
    throw new TesseraError('invalid-input', `“${top.path}” cannot be moved inside itself.`);

  const depth = top.path.split('/').length;
  const merged = new Map<number, number>();
  let moved = 0;
  for (const tag of branch) {
    const path = underParents(db, checkedPath([target, ...tag.path.split('/').slice(depth)].join('/')));
    if (path === tag.path) continue;
    moved++;
    const photoIds = photosWith(db, tag);
    const existing = findTag(db, path);
    if (existing?.id !== tag.id) dismissKeyword(db, photoIds, tag.path);
    if (existing && existing.id !== tag.id) {
      merge(tag.id, existing.id);
      dropTag(db, tag, existing);
      merged.set(tag.id, existing.id);
    } else {
      db.run('UPDATE tags SET path = ?, key = ? WHERE id = ?', path, tagKey(path), tag.id);
    }
  }
  return { moved, merged };
}

/** `listed` is the scope of no filter. */
export function listTags(db: Db, listed: Scope): Tag[] {
  const tags = db.all<StoredTag & { ids: string }>(
    'SELECT *, (SELECT json_group_array(photo_id) FROM photo_tags WHERE tag_id = tags.id) AS ids FROM tags',
  );
  const branches = new Map(tags.map(({ key }): [string, number[][]] => [key, []]));
  for (const tag of tags) {
    const ids = JSON.parse(tag.ids);
    for (let key = tag.key; key; key = parentOf(key)) branches.get(key)?.push(ids);
  }
  const count = markCounter(db, listed);
  const nodes = tags.map(({ id, path, key }): [string, Tag] => [
    key,
    { id, path, photos: count(branches.get(key) ?? []), name: lastNameOf(path), children: [] },
  ]);
  return nest(new Map(nodes.sort(([, a], [, b]) => compareNames(a, b))));
}

/** Returns a look-up of each of these photos' tags. */
export function tagsOf(db: Db, photoIds: number[]): (photoId: number) => { id: number; path: string }[] {
  return byPhoto(db, 'SELECT photo_id AS photoId, id, path FROM photo_tags JOIN tags ON tag_id = id', 'path', photoIds);
}

export function tagPath(db: Db, id: number): string {
  return branchOf(db, id)[0].path;
}

/** The tag itself while it exists, and then the one it was merged into, or else the nearest above it. */
export function nearestTag(db: Db, id: number): number | undefined {
  return db.value(
    `WITH RECURSIVE trail (id) AS (
       SELECT ? UNION SELECT successor_id FROM trail JOIN former_tags USING (id) WHERE id NOT IN (SELECT id FROM tags)
     ) SELECT id FROM trail JOIN tags USING (id)`,
    id,
  );
}

/** How the library spells a typed path. */
export function spellingOf(db: Db, path: string): string {
  return findTag(db, path)?.path ?? path;
}
