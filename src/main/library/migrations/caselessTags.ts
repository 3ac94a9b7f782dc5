// Gives tags and dismissed keywords a caseless key, merges those that share one, and brings them within the limits.
import type Sqlite from 'better-sqlite3';
import { exceededTagLimit, tagKey, tidyTagPath } from '../../../shared/tagPaths.ts';
import { Db } from '../db.ts';
import { childOf, lastNameOf, parentOf } from '../subpaths.ts';

/** The oldest tag of each key stays. Returns the id that each of the others has become. */
function mergeTags(db: Db): Map<number, number> {
  const stored = db.all<{ id: number; path: string; isUsed: number }>(
    'SELECT id, path, id IN (SELECT tag_id FROM photo_tags) AS isUsed FROM tags ORDER BY id',
  );
  const tags = stored.map(({ id, path, isUsed }) => {
    const tidied = tidyTagPath(path);
    // A level past the limits that only leads to another gives way to its parent.
    const isSpare = !isUsed && exceededTagLimit(path) !== undefined && parentOf(tidied) !== '';
    const newPath = isSpare ? parentOf(tidied) : tidied;
    return { id, path: newPath, key: tagKey(newPath), isSpare };
  });

  const kept = new Map<string, { id: number; path: string }>();
  const merged = new Map<number, number>();
  for (const { id, path, key } of tags.sort((a, b) => Number(a.isSpare) - Number(b.isSpare))) {
    const first = kept.get(key);
    if (!first) {
      kept.set(key, { id, path });
      continue;
    }
    db.run(
      `INSERT INTO photo_tags SELECT photo_id, ?, imported FROM photo_tags WHERE tag_id = ?
       ON CONFLICT DO UPDATE SET imported = imported AND excluded.imported`,
      first.id,
      id,
    );
    db.run('DELETE FROM photo_tags WHERE tag_id = ?', id);
    db.run('DELETE FROM tags WHERE id = ?', id);
    merged.set(id, first.id);
  }

  for (const [key, tag] of [...kept].sort(([a], [b]) => a.length - b.length)) {
    tag.path = childOf(kept.get(parentOf(key))?.path ?? parentOf(tag.path), lastNameOf(tag.path));
    db.run('UPDATE tags SET key = ? WHERE id = ?', key, tag.id);
    db.run('UPDATE tags SET path = @path WHERE id = @id AND path != @path', tag);
  }
  return merged;
}

/** In saved searches, and in the window's remembered view. */
function followMerges(db: Db, merged: Map<number, number>): void {
  const follow = (json: string) =>
    json.replace(/(?<="tagIds":\[)[\d,]+/g, (ids) => ids.replace(/\d+/g, (id) => String(merged.get(Number(id)) ?? id)));
  for (const { id, filter } of db.all<{ id: number; filter: string }>('SELECT id, filter FROM searches'))
    db.run('UPDATE searches SET filter = ? WHERE id = ?', follow(filter), id);
  const view = db.value<string>(`SELECT value FROM settings WHERE name = 'view'`);
  if (view) db.run(`UPDATE settings SET value = ? WHERE name = 'view'`, JSON.stringify(follow(JSON.parse(view))));
}

function keyDismissals(db: Db): void {
  const dismissed = db.all<{ id: number; path: string }>('SELECT photo_id AS id, path FROM dismissed_keywords');
  db.connection.exec(`
    DROP TABLE dismissed_keywords;
    -- Keywords that a photo's file or sidecar may not put on it: the user took them off, or Tessera wrote them there.
    CREATE TABLE dismissed_keywords (
      photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
      path TEXT NOT NULL,
      key TEXT NOT NULL,
      PRIMARY KEY (photo_id, key)
    ) WITHOUT ROWID;
  `);
  for (const { id, path } of dismissed)
    db.run('INSERT OR IGNORE INTO dismissed_keywords VALUES (?, ?, ?)', id, tidyTagPath(path), tagKey(path));
}

export function caselessTags(connection: Sqlite.Database): void {
  const db = new Db(connection);
  const lastStale = db.count('SELECT max(sequence) FROM stale_sidecars');
  connection.exec(`ALTER TABLE tags ADD COLUMN key TEXT NOT NULL DEFAULT ''`);
  followMerges(db, mergeTags(db));
  connection.exec('CREATE UNIQUE INDEX tags_by_key ON tags (key)');
  keyDismissals(db);
  // The sidecars still name the same tags, and an upgrade is no reason to write beside the user's photos.
  db.run('DELETE FROM stale_sidecars WHERE sequence > ?', lastStale);
}
