// The rows of the `people` table, and the tags that named people are.
import { TesseraError } from '../../../shared/errors.ts';
import { tagKey } from '../../../shared/tagPaths.ts';
import { type Db, EACH } from '../../library/db.ts';
import { lastNameOf } from '../../library/subpaths.ts';
import { importTag } from '../../library/tags.ts';
import { flatForm, personKeyword } from '../../media/metadata/keywords.ts';

export interface StoredPerson {
  id: number;
  tagId: number | null;
  path: string | null;
  hidden: number;
}

/** Values of `photo_tags.imported`. A tag that grouping put on is grouping's to take off again. */
export const TAGGED_BY = { user: 0, file: 1, grouping: 2 } as const;

export const nameOf = (path: string | null): string | null => path && flatForm(path);

export function getPerson(db: Db, id: number): StoredPerson {
  const person = db.get<StoredPerson>(
    `SELECT people.id, tag_id AS tagId, path, hidden FROM people LEFT JOIN tags ON tags.id = tag_id
     WHERE people.id = ? AND (tag_id OR EXISTS (SELECT 1 FROM faces WHERE person_id = people.id))`,
    id,
  );
  if (!person) throw new TesseraError('not-found', `There is no person ${id}. They may have been merged with another.`);
  return person;
}

export const addPerson = (db: Db): number => db.insert('INSERT INTO people DEFAULT VALUES');

export const personWithTag = (db: Db, tagId: number): number | undefined =>
  db.value('SELECT id FROM people WHERE tag_id = ?', tagId);

/** What two spellings of one name have in common. */
export const nameKey = (name: string): string => lastNameOf(tagKey(personKeyword(name)));

/** The tag of someone with this name, wherever they are filed, as `People/Family/Ann`. That of the photo comes first. */
export function tagNamed(db: Db, name: string, photoId = 0): { id: number; path: string } | undefined {
  return db.get(
    `SELECT id, path FROM tags WHERE substr(key, -length(@end)) = @end
       AND (key > 'people/' AND key < 'people0' OR id IN (SELECT tag_id FROM people))
     ORDER BY id IN (SELECT tag_id FROM photo_tags WHERE photo_id = @photoId) DESC,
       id IN (SELECT tag_id FROM people WHERE tag_id) DESC, length(key)`,
    { end: `/${nameKey(name)}`, photoId },
  );
}

/** A tag that only files others, as `People/Family` does, is nobody. */
export function peopleTags(db: Db): { id: number; name: string }[] {
  const tags = db.all<{ id: number; path: string }>(
    `SELECT id, path FROM tags WHERE id IN (SELECT tag_id FROM people) OR key GLOB 'people/*'
       AND NOT EXISTS (SELECT 1 FROM tags AS below WHERE below.key > tags.key || '/' AND below.key < tags.key || '0')`,
  );
  return tags.map(({ id, path }) => ({ id, name: flatForm(path) }));
}

export function makeTagNamed(db: Db, name: string, photoId?: number): number {
  const id = tagNamed(db, name, photoId)?.id ?? (nameKey(name) && importTag(db, personKeyword(name)));
  if (!id) throw new TesseraError('invalid-input', 'A name cannot be empty.');
  return id;
}

export function makePersonWithTag(db: Db, tagId: number): number {
  const known = personWithTag(db, tagId);
  if (known) return known;
  const id = addPerson(db);
  // Apart from the insertion, so that undo takes the name back.
  db.run('UPDATE people SET tag_id = ? WHERE id = ?', tagId, id);
  return id;
}

/** Puts a named person's tag on these photos as the user's own. */
export function tagPhotos(db: Db, personId: number, photoIds: number[]): void {
  db.run(
    `REPLACE INTO photo_tags SELECT DISTINCT value, tag_id, ${TAGGED_BY.user} FROM people, ${EACH} WHERE id = ? AND tag_id
       AND NOT EXISTS (SELECT 1 FROM photo_tags WHERE photo_id = value AND tag_id = people.tag_id AND NOT imported)`,
    JSON.stringify(photoIds),
    personId,
  );
}

/** Moves one person's faces, in their looks, to another. It leaves tags alone. */
export function absorb(db: Db, fromId: number, toId: number): void {
  const params = { fromId, toId };
  db.run('UPDATE faces SET person_id = @toId WHERE person_id = @fromId', params);
  db.run(
    `UPDATE faces SET rejected = (
       SELECT json_group_array(DISTINCT iif(value = @fromId, @toId, value)) FROM json_each(rejected)
       WHERE person_id IS NOT @toId OR value NOT IN (@fromId, @toId))
     WHERE rejected != '[]' AND EXISTS (SELECT 1 FROM json_each(rejected) WHERE value IN (@fromId, @toId))`,
    params,
  );
  db.run(
    `UPDATE people SET cover_id = coalesce(people.cover_id, other.cover_id), hidden = people.hidden AND other.hidden
     FROM people AS other WHERE people.id = @toId AND other.id = @fromId`,
    params,
  );
  db.run('UPDATE people SET tag_id = NULL, hidden = 0, cover_id = NULL WHERE id = ?', fromId);
}

/** Two people are one once their tags are. */
export function followMergedTag(db: Db, fromTagId: number, toTagId: number): void {
  const [from, to] = [personWithTag(db, fromTagId), personWithTag(db, toTagId)];
  if (!from) return;
  if (to) absorb(db, from, to);
  else db.run('UPDATE people SET tag_id = ? WHERE id = ?', toTagId, from);
  db.bump('people');
}

/** Gives photos the tags of the people that grouping has found in them, and takes back those that it no longer does. */
export function tagGroupedPhotos(db: Db): number {
  const removed = db.all<{ photoId: number; tagId: number }>(
    `DELETE FROM photo_tags WHERE imported = ${TAGGED_BY.grouping} AND NOT EXISTS (
       SELECT 1 FROM faces CROSS JOIN people ON people.id = person_id
       WHERE faces.photo_id = photo_tags.photo_id AND people.tag_id = photo_tags.tag_id)
     RETURNING photo_id AS photoId, tag_id AS tagId`,
  );
  for (const row of removed)
    db.run('INSERT OR IGNORE INTO ungrouped_tags SELECT @photoId, key FROM tags WHERE id = @tagId', row);
  const added = db.run(
    `INSERT OR IGNORE INTO photo_tags SELECT photo_id, tag_id, ${TAGGED_BY.grouping}
     FROM people CROSS JOIN tags ON tags.id = tag_id CROSS JOIN faces ON person_id = people.id
       CROSS JOIN visible_photos AS photos ON photos.id = photo_id
     WHERE decided_by IS NULL
       AND (NOT EXISTS (SELECT 1 FROM dismissed_keywords WHERE photo_id = faces.photo_id AND key = tags.key)
         OR EXISTS (SELECT 1 FROM ungrouped_tags WHERE photo_id = faces.photo_id AND key = tags.key))`,
  );
  return removed.length + added;
}
