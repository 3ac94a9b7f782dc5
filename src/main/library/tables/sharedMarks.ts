// The tables of tags and albums that hold rows for single photos.
import { tagKey, tidyTagPath } from '../../../shared/tagPaths.ts';
import { addToAlbum, albumsOf, createAlbum, findAlbum } from '../albums.ts';
import { byPhoto } from '../byPhoto.ts';
import type { Db } from '../db.ts';
import { addTag, dismissKeyword, tagsOf } from '../tags.ts';
import type { JsonField, PhotoTable } from './table.ts';

export const importAlbum = (db: Db, name: string): number => findAlbum(db, name) ?? createAlbum(db, name);

/** So that each tag or album takes one statement. Names come in the order in which they are first met. */
function photosByName(namesOfPhotos: Iterable<[photoId: number, names: string[]]>): Map<string, number[]> {
  const photos = new Map<string, number[]>();
  for (const [id, names] of namesOfPhotos)
    for (const name of names) if (!photos.get(name)?.push(id)) photos.set(name, [id]);
  return photos;
}

export const dismissedKeywords: PhotoTable = {
  name: 'dismissed_keywords',
  holds: 'decisions',
  // A sidecar may still hold the keyword of an undone tag.
  undo: false,

  /** Tags that were taken off the one photo come off the other too, unless the user put them there. */
  inherit(db, fromId, toId) {
    const params = { fromId, toId };
    db.run(
      'INSERT OR IGNORE INTO dismissed_keywords SELECT @toId, path, key FROM dismissed_keywords WHERE photo_id = @fromId',
      params,
    );
    db.run(
      `DELETE FROM photo_tags WHERE photo_id = @toId AND imported
         AND tag_id IN (SELECT id FROM tags JOIN dismissed_keywords USING (key) WHERE photo_id = @fromId)`,
      params,
    );
  },

  json: {
    name: 'removedTags',
    schema: (z) => z.array(z.string()),
    read(db, ids) {
      const select = `SELECT photo_id AS photoId, path FROM (SELECT * FROM dismissed_keywords AS own
        WHERE key NOT IN (SELECT key FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id = own.photo_id))`;
      const removed = byPhoto<{ path: string }>(db, select, 'path', ids);
      return (id) => removed(id).map(({ path }) => path);
    },
    merge(db, values) {
      for (const [id, paths] of values) {
        for (const path of paths) {
          dismissKeyword(db, [id], path);
          db.run(
            'DELETE FROM photo_tags WHERE photo_id = ? AND imported AND tag_id = (SELECT id FROM tags WHERE key = ?)',
            id,
            tagKey(path),
          );
        }
      }
    },
  } satisfies JsonField<string[]>,
};

export const photoTags: PhotoTable = {
  name: 'photo_tags',
  holds: 'marks',
  editedIf: 'NOT imported',
  undo: { updates: [] },

  /** No file holds the other tag's name, so it counts as the user's. */
  followMergedTag: (db, fromId, toId) =>
    db.run('INSERT OR IGNORE INTO photo_tags SELECT photo_id, ?, 0 FROM photo_tags WHERE tag_id = ?', toId, fromId),

  /** The heir's own file does not hold them, so they count as the user's. */
  inherit: (db, fromId, toId) =>
    db.run('INSERT OR IGNORE INTO photo_tags SELECT ?, tag_id, 0 FROM photo_tags WHERE photo_id = ?', toId, fromId),

  json: {
    name: 'tags',
    schema: (z) => z.array(z.string().min(1)),
    read(db, ids) {
      const tags = tagsOf(db, ids);
      return (id) => tags(id).map(({ path }) => path);
    },
    merge(db, values) {
      for (const [path, ids] of photosByName(values)) if (tidyTagPath(path)) addTag(db, ids, tidyTagPath(path));
    },
  } satisfies JsonField<string[]>,
};

export const albumPhotos: PhotoTable = {
  name: 'album_photos',
  holds: 'marks',

  /** The heir takes the other's place in the order unless it has one, and becomes the cover if that was. */
  inherit: (db, fromId, toId) =>
    db.run(
      `INSERT INTO album_photos SELECT ?, album_id, position, is_cover FROM album_photos WHERE photo_id = ?
       ON CONFLICT DO UPDATE SET position = coalesce(position, excluded.position), is_cover = is_cover OR excluded.is_cover`,
      toId,
      fromId,
    ),

  json: {
    name: 'albums',
    schema: (z, { name }) => z.array(name),
    read(db, ids) {
      const albums = albumsOf(db, ids);
      return (id) => albums(id).map(({ name }) => name);
    },
    merge(db, values) {
      for (const [name, ids] of photosByName(values)) addToAlbum(db, importAlbum(db, name), ids);
    },
  } satisfies JsonField<string[]>,
};
