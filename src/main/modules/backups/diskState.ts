// A restore rolls back the database but not the files. This keeps what has been read from them since the backup.
import { existsSync } from 'node:fs';
import type { Db } from '../../library/db.ts';
import { listRoots, type Root } from '../../library/folders.ts';
import { overlap } from '../../library/subpaths.ts';

const CONTENT = 'hash, picture_key, pixel_checksum, coded_checksum, captured_at, bytes, type, width, height, damaged';

const SET_ASIDE = `
  CREATE TEMP TABLE later_photos AS SELECT * FROM main.photos;
  CREATE INDEX temp.later_photos_by_id ON later_photos (id);
  CREATE TEMP TABLE later_sidecars AS SELECT * FROM main.sidecars;
  CREATE TEMP TABLE later_unturned AS SELECT photo_id, reverted_at FROM main.reverted_corrections WHERE field = 'turn';
  -- Tessera wrote these. The keywords that other programs put in a sidecar are theirs, and return.
  CREATE TEMP TABLE later_keywords AS SELECT * FROM main.dismissed_keywords AS written
    WHERE photo_id IN (SELECT photo_id FROM later_sidecars) AND NOT EXISTS (
      SELECT 1 FROM main.photo_tags JOIN main.tags ON id = tag_id WHERE photo_id = written.photo_id AND key = written.key AND imported);`;

const CARRY_OVER = `
  -- A library that was begun anew after damage has given the same ids to other photos.
  DELETE FROM later_photos WHERE found_at != (SELECT found_at FROM main.photos WHERE id = later_photos.id);
  -- An editor that has turned the picture itself ended the user's turn, which would now turn it twice.
  DELETE FROM main.corrections WHERE field = 'turn' AND photo_id IN (
    SELECT id FROM later_unturned CROSS JOIN main.corrections USING (photo_id) CROSS JOIN main.photos ON id = photo_id
    WHERE field = 'turn' AND reverted_at >= changed_at AND hash != (SELECT hash FROM later_photos WHERE id = photos.id));
  -- A file that was edited since is then known by its bytes.
  UPDATE main.photos SET (${CONTENT}) = (SELECT ${CONTENT} FROM later_photos WHERE id = photos.id)
    WHERE hash != (SELECT hash FROM later_photos WHERE id = photos.id);

  -- Photos that came after the backup wait, unmarked, for the next scan to find their files.
  DELETE FROM later_photos WHERE id NOT IN (SELECT photo_id FROM later_sidecars);
  UPDATE later_photos SET state = 'gone', left_at = unixepoch() * 1000, rating = 0, rating_at = 0,
    favourite = 0, favourite_edited = 0, favourite_at = 0, picked = 0, picked_at = 0, metadata_version = 0;
  INSERT OR IGNORE INTO main.photos SELECT * FROM later_photos;
  INSERT OR IGNORE INTO main.photo_facts SELECT id, '{}' FROM later_photos;

  -- Another program has since changed a rating that the library and the sidecar both had.
  UPDATE main.photos SET rating = later.metadata ->> 'rating', rating_at = later.rated_at
    FROM later_sidecars AS later CROSS JOIN main.sidecars AS earlier USING (photo_id, name)
    WHERE id = later.photo_id AND id IN (SELECT id FROM later_photos) AND later.rated_at > earlier.rated_at
      AND later.left_behind IS NULL AND later.metadata ->> 'rating' IS NOT NULL AND earlier.metadata ->> 'rating' = rating;
  REPLACE INTO main.sidecars SELECT * FROM later_sidecars WHERE photo_id IN (SELECT id FROM later_photos);
  INSERT OR IGNORE INTO main.dismissed_keywords SELECT * FROM later_keywords WHERE photo_id IN (SELECT id FROM later_photos);
  UPDATE main.photos SET rating_edited = 1 WHERE id IN (SELECT id FROM later_photos WHERE rating_edited)
    AND id IN (SELECT photo_id FROM later_sidecars WHERE rated_at = 0);
  UPDATE main.photos SET picked_edited = 1 WHERE id IN (SELECT id FROM later_photos WHERE picked_edited);
  INSERT INTO main.stale_sidecars (photo_id) SELECT id FROM main.writing_sidecars, later_photos;

  DROP TABLE later_photos;
  DROP TABLE later_sidecars;
  DROP TABLE later_unturned;
  DROP TABLE later_keywords;`;

/** A watched folder that has been renamed or located since the backup is no longer at the path that it had then. */
function followMovedRoots(db: Db, laterRoots: Root[]): void {
  // A library that was begun anew has given the same ids to other folders.
  const sharesPhotos =
    'SELECT 1 FROM main.photos JOIN later_photos USING (id, folder_id, found_at) WHERE folder_id = ?';
  for (const { id, path } of laterRoots) {
    const roots = listRoots(db);
    const restored = roots.find((root) => root.id === id);
    const overlaps = (root: Root) => overlap(root.path, path);
    if (!restored || roots.some(overlaps) || existsSync(restored.path) || !db.value(sharesPhotos, id)) continue;
    db.run('UPDATE OR IGNORE main.folders SET path = ? WHERE id = ?', path, id);
  }
}

/** Runs `restore`, and ensures that sidecars which Tessera wrote after the backup do not undo it. */
export function preservingDiskState(db: Db, restore: () => void): void {
  const laterRoots = listRoots(db);
  db.connection.exec(SET_ASIDE);
  restore();
  followMovedRoots(db, laterRoots);
  db.connection.exec(CARRY_OVER);
}
