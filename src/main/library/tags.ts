import type { Tag } from '../../shared/contract/organise.ts';
import { TesseraError } from '../../shared/errors.ts';
import { byPhoto } from './byPhoto.ts';
import { type Db, EACH } from './db.ts';
import { childOf, isWithin, lastNameOf, parentOf } from './subpaths.ts';
import { compareNames, nest } from './trees.ts';

interface StoredTag {
  id: number;
  path: string;
}

function tidy(path: string): string {
  return path
    .normalize('NFC')
    .split('/')
    .map((name) => name.replace(/\p{Cc}+/gu, ' ').trim())
    .filter(Boolean)
    .join('/');
}

function checkedPath(path: string): string {
  const tidied = tidy(path);
  if (!tidied)
    throw new TesseraError('invalid-input', 'A tag needs a name. A slash only parts the levels, as in Places/Rome.');
  return tidied;
}

function findTag(db: Db, path: string): number | undefined {
  return db.value('SELECT id FROM tags WHERE path = ?', path);
}

export function makeTag(db: Db, path: string): number {
  if (parentOf(path)) makeTag(db, parentOf(path));
  return findTag(db, path) ?? db.insert('INSERT INTO tags (path) VALUES (?)', path);
}

/** The tag and all below it, parents first. */
function branchOf(db: Db, id: number): StoredTag[] {
  const branch = db.all<StoredTag>(
    `SELECT tags.* FROM tags AS top JOIN tags ON ${isWithin('tags.path', 'top.path')} WHERE top.id = ? ORDER BY tags.path`,
    id,
  );
  if (branch.length === 0) throw new TesseraError('not-found', 'That tag no longer exists.');
  return branch;
}

function photosWith(db: Db, tag: StoredTag): number[] {
  return db.values('SELECT photo_id FROM photo_tags WHERE tag_id = ?', tag.id);
}

/** Keeps the photos' files and sidecars from putting the tag back. */
export function dismissKeyword(db: Db, photoIds: number[], path: string): void {
  db.run(`INSERT OR IGNORE INTO dismissed_keywords SELECT value, ? FROM ${EACH}`, path, JSON.stringify(photoIds));
}

export function addTag(db: Db, photoIds: number[], path: string): number {
  const tidied = checkedPath(path);
  if (photoIds.length === 0) return 0;
  const tagId = makeTag(db, tidied);
  return db.run(`INSERT OR IGNORE INTO photo_tags SELECT value, ?, 0 FROM ${EACH}`, tagId, JSON.stringify(photoIds));
}

export function removeTag(db: Db, photoIds: number[], path: string): number {
  const tidied = checkedPath(path);
  const untagged = db.values<number>(
    `DELETE FROM photo_tags WHERE tag_id = ? AND photo_id IN ${EACH} RETURNING photo_id`,
    findTag(db, tidied) ?? null,
    JSON.stringify(photoIds),
  );
  dismissKeyword(db, untagged, tidied);
  return untagged.length;
}

/** Only ever adds: an editor that drops a file's keywords must not cost the photo its tags. */
export function importKeywords(db: Db, photoId: number, keywords: string[]): void {
  for (const path of keywords.map(tidy)) {
    if (!path || db.value('SELECT 1 FROM dismissed_keywords WHERE photo_id = ? AND path = ?', photoId, path)) continue;
    db.run('INSERT OR IGNORE INTO photo_tags VALUES (?, ?, 1)', photoId, makeTag(db, path));
  }
}

/** Returns how many tags went. */
export function deleteTag(db: Db, id: number): number {
  const branch = branchOf(db, id);
  for (const tag of branch) {
    removeTag(db, photosWith(db, tag), tag.path);
    db.run('DELETE FROM tags WHERE id = ?', tag.id);
  }
  return branch.length;
}

/** Returns how many tags moved, and the id that each merged tag now has. */
export function renameTag(db: Db, id: number, to: string): { moved: number; merged: Map<number, number> } {
  const branch = branchOf(db, id);
  const [from, target] = [branch[0].path, checkedPath(to)];
  const merged = new Map<number, number>();
  if (target === from) return { moved: 0, merged };
  if (target.startsWith(`${from}/`))
    throw new TesseraError('invalid-input', `“${from}” cannot be moved inside itself.`);

  if (parentOf(target)) makeTag(db, parentOf(target));
  for (const tag of branch) {
    const path = childOf(target, tag.path.slice(from.length + 1));
    const photoIds = photosWith(db, tag);
    const existing = findTag(db, path);
    dismissKeyword(db, photoIds, tag.path);
    if (existing) {
      addTag(db, photoIds, path);
      db.run('DELETE FROM photo_tags WHERE tag_id = ?', tag.id);
      db.run('DELETE FROM tags WHERE id = ?', tag.id);
      merged.set(tag.id, existing);
    } else {
      db.run('UPDATE tags SET path = ? WHERE id = ?', path, tag.id);
    }
  }
  return { moved: branch.length, merged };
}

export function listTags(db: Db): Tag[] {
  const tags = db.all<StoredTag & { photos: number }>(
    `SELECT id, path, (
       SELECT count(DISTINCT photo_id) FROM tags AS below CROSS JOIN photo_tags ON tag_id = below.id
         CROSS JOIN visible_photos ON visible_photos.id = photo_id
       WHERE below.path >= tags.path AND below.path < tags.path || '0' AND ${isWithin('below.path', 'tags.path')}
     ) AS photos FROM tags`,
  );
  const nodes = tags.map((tag): Tag => ({ ...tag, name: lastNameOf(tag.path), children: [] }));
  return nest(new Map(nodes.sort(compareNames).map((node) => [node.path, node])));
}

/** Returns a look-up of each of these photos' tags. */
export function tagsOf(db: Db, photoIds: number[]): (photoId: number) => StoredTag[] {
  return byPhoto(db, 'SELECT photo_id AS photoId, id, path FROM photo_tags JOIN tags ON tag_id = id', 'path', photoIds);
}

export function tagPath(db: Db, id: number): string {
  return branchOf(db, id)[0].path;
}
