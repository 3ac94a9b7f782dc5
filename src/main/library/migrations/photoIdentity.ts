/** What it takes to know a photo after an edit, a drive from another, and whose value is the newer. */
export const photoIdentity = `
  ALTER TABLE folders ADD COLUMN relinked_at INTEGER NOT NULL DEFAULT 0;
  -- Of a watched folder or a mount point, as it was while the library's photos were in it.
  ALTER TABLE directories ADD COLUMN identity TEXT;
  -- JSON: the photos elsewhere in the library that links in it lead to.
  ALTER TABLE directories ADD COLUMN link_targets TEXT NOT NULL DEFAULT '[]';
  -- The birth time tells a file from a later one that was given its inode.
  ALTER TABLE files ADD COLUMN born REAL;
  ALTER TABLE files ADD COLUMN in_cloud INTEGER NOT NULL DEFAULT 0;

  ALTER TABLE photos ADD COLUMN born REAL;
  -- The key of its thumbnail and descriptors: the hash, followed by the orientation if that is not the file's own.
  ALTER TABLE photos ADD COLUMN picture TEXT NOT NULL DEFAULT '';
  ALTER TABLE photos ADD COLUMN pixel_checksum INTEGER;
  -- What the file itself records, which no sidecar changes.
  ALTER TABLE photos ADD COLUMN captured_at TEXT;
  ALTER TABLE photos ADD COLUMN metadata_version INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE photos ADD COLUMN offline_since INTEGER;
  ALTER TABLE photos ADD COLUMN trashed INTEGER NOT NULL DEFAULT 0;
  -- The duplicate that was kept has its marks.
  ALTER TABLE photos ADD COLUMN passed_on INTEGER NOT NULL DEFAULT 0;
  -- When the mark was last changed: 0 for never, and null for a time that is not known.
  ALTER TABLE photos ADD COLUMN rating_at INTEGER DEFAULT 0;
  ALTER TABLE photos ADD COLUMN favourite_at INTEGER DEFAULT 0;

  UPDATE photos SET picture = hash,
    captured_at = (SELECT facts ->> 'takenAt' FROM photo_facts WHERE photo_id = id),
    offline_since = iif(online, NULL, unixepoch() * 1000),
    rating_at = iif(rating_edited, NULL, 0),
    favourite_at = iif(favourite_edited, NULL, 0);

  CREATE INDEX photos_by_picture ON photos (picture, state, folder_id);
  CREATE INDEX photos_by_pixels ON photos (pixel_checksum, state);
  CREATE INDEX photos_by_capture ON photos (captured_at, state) WHERE captured_at IS NOT NULL;
  CREATE INDEX photos_by_inode ON photos (inode, born, state);
  CREATE INDEX photos_by_metadata_version ON photos (metadata_version);
  CREATE INDEX photos_gone ON photos (left_at) WHERE state = 'gone';

  DROP TRIGGER photo_changed;
  CREATE TRIGGER photo_changed AFTER UPDATE OF picture, state ON photos BEGIN
    DELETE FROM photo_changes WHERE photo_id = new.id;
    INSERT INTO photo_changes (photo_id) VALUES (new.id);
  END;
  CREATE TRIGGER words_of_facts AFTER UPDATE ON photo_facts WHEN old.facts != new.facts BEGIN
    INSERT INTO stale_words VALUES (new.photo_id);
  END;

  -- Undoing a relink also takes back what scans of the wrong folder have done since.
  CREATE TRIGGER relink_undone AFTER UPDATE OF relinked_at ON folders WHEN new.relinked_at < old.relinked_at BEGIN
    UPDATE photos SET state = 'shown', left_at = NULL
      WHERE folder_id = new.id AND state = 'gone' AND left_at >= old.relinked_at AND NOT trashed;
    UPDATE photos SET state = 'gone', left_at = old.relinked_at
      WHERE folder_id = new.id AND state = 'shown' AND found_at >= old.relinked_at;
    UPDATE photos SET online = 0, offline_since = old.relinked_at WHERE folder_id = new.id AND state = 'shown';
    UPDATE folders SET online = 0 WHERE id = new.id;
    DELETE FROM files WHERE folder_id = new.id;
    DELETE FROM directories WHERE folder_id = new.id;
  END;

  -- What each sidecar held when it was last read or written for a photo.
  CREATE TABLE sidecars (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- Where the photo was at the time. It may move without its sidecar, and get another of the same name.
    subpath TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    modified REAL NOT NULL,
    metadata TEXT,
    problem TEXT,
    left_behind TEXT,
    rated_at INTEGER NOT NULL DEFAULT 0,
    dropped_keywords TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (photo_id, name, subpath)
  );
  CREATE INDEX sidecars_by_name ON sidecars (name, modified);
  CREATE INDEX broken_sidecars ON sidecars (photo_id) WHERE problem IS NOT NULL;
  INSERT INTO sidecars (photo_id, name, subpath, bytes, modified)
    SELECT photo_id, value ->> 0, subpath, value ->> 1, value ->> 2 FROM files, json_each(nullif(sidecars, '')) WHERE photo_id IS NOT NULL;
`;
