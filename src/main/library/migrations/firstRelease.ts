export const firstRelease = `
  CREATE TABLE revisions (topic TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE folders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    online INTEGER NOT NULL DEFAULT 1,
    removed_at INTEGER
  );

  -- directories and files are what the last scan saw.
  CREATE TABLE directories (
    folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    subpath TEXT NOT NULL,
    inode REAL NOT NULL,
    drive TEXT NOT NULL CHECK (drive IN ('same', 'mounted', 'away')),
    skipped INTEGER NOT NULL,
    problem TEXT,
    PRIMARY KEY (folder_id, subpath)
  ) WITHOUT ROWID;
  CREATE INDEX drives_away ON directories (folder_id) WHERE drive = 'away';

  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    subpath TEXT NOT NULL,
    name TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    modified REAL NOT NULL,
    changed REAL NOT NULL,
    inode REAL NOT NULL,
    sidecars TEXT NOT NULL,
    found_at INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('unsure', 'waiting', 'read', 'unreadable', 'online-only', 'vanished')),
    problem TEXT,
    hash TEXT,
    photo_id INTEGER UNIQUE REFERENCES photos ON DELETE SET NULL,
    UNIQUE (folder_id, subpath, name)
  );
  CREATE INDEX files_by_state ON files (state) WHERE state != 'read';
  CREATE INDEX waiting_files ON files (found_at, modified) WHERE state = 'waiting';
  CREATE INDEX unsure_files ON files (inode) WHERE state = 'unsure';

  -- A photo outlives its file, so that what the user made for it returns with the file.
  CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder_id INTEGER NOT NULL,
    subpath TEXT NOT NULL,
    name TEXT NOT NULL,
    stem TEXT NOT NULL,
    inode REAL NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('shown', 'leaving', 'gone', 'succeeded')),
    found_at INTEGER NOT NULL,
    left_at INTEGER,
    online INTEGER NOT NULL DEFAULT 1,
    hash TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    type TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    damaged INTEGER NOT NULL,
    taken_at TEXT NOT NULL,
    rating INTEGER NOT NULL DEFAULT 0,
    rating_edited INTEGER NOT NULL DEFAULT 0,
    favourite INTEGER NOT NULL DEFAULT 0,
    favourite_edited INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX photos_by_place ON photos (folder_id, subpath, stem, state);
  CREATE INDEX photos_by_hash ON photos (hash, state, folder_id);
  CREATE INDEX photos_by_bytes ON photos (bytes);
  CREATE INDEX photos_by_date ON photos (taken_at, name, state, folder_id, width, height);
  CREATE INDEX photos_leaving ON photos (state) WHERE state = 'leaving';
  CREATE INDEX photos_damaged ON photos (damaged) WHERE damaged;
  CREATE INDEX photos_offline ON photos (online) WHERE NOT online;

  CREATE TABLE photo_facts (photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE, facts TEXT NOT NULL);

  CREATE VIEW visible_photos AS SELECT * FROM photos
    WHERE state IN ('shown', 'leaving') AND folder_id NOT IN (SELECT id FROM folders WHERE removed_at IS NOT NULL);

  -- Each photo's latest change of content or visibility, in order, for whatever keeps a copy in memory.
  CREATE TABLE photo_changes (sequence INTEGER PRIMARY KEY AUTOINCREMENT, photo_id INTEGER NOT NULL UNIQUE);
  CREATE TRIGGER photo_added AFTER INSERT ON photos BEGIN
    DELETE FROM photo_changes WHERE photo_id = new.id;
    INSERT INTO photo_changes (photo_id) VALUES (new.id);
  END;
  CREATE TRIGGER photo_changed AFTER UPDATE OF hash, state ON photos BEGIN
    DELETE FROM photo_changes WHERE photo_id = new.id;
    INSERT INTO photo_changes (photo_id) VALUES (new.id);
  END;
  CREATE TRIGGER photo_deleted AFTER DELETE ON photos BEGIN
    DELETE FROM photo_changes WHERE photo_id = old.id;
    INSERT INTO photo_changes (photo_id) VALUES (old.id);
  END;
  CREATE TRIGGER folder_removed AFTER UPDATE OF removed_at ON folders BEGIN
    DELETE FROM photo_changes WHERE photo_id IN (SELECT id FROM photos WHERE folder_id = new.id);
    INSERT INTO photo_changes (photo_id) SELECT id FROM photos WHERE folder_id = new.id;
  END;

  CREATE TABLE tags (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE);
  CREATE TABLE photo_tags (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags,
    imported INTEGER NOT NULL,
    PRIMARY KEY (photo_id, tag_id)
  ) WITHOUT ROWID;
  CREATE INDEX photo_tags_by_tag ON photo_tags (tag_id);
  -- Keywords that a photo's file or sidecar may not put on it: the user took them off, or Tessera wrote them there.
  CREATE TABLE dismissed_keywords (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    path TEXT NOT NULL,
    PRIMARY KEY (photo_id, path)
  ) WITHOUT ROWID;

  CREATE TABLE albums (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
  CREATE TABLE album_photos (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    album_id INTEGER NOT NULL REFERENCES albums,
    PRIMARY KEY (photo_id, album_id)
  ) WITHOUT ROWID;
  CREATE INDEX album_photos_by_album ON album_photos (album_id);

  CREATE TABLE searches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    search TEXT NOT NULL,
    filter TEXT NOT NULL
  );
  -- Saved searches depend on these thumbnails, whose originals the library never had.
  CREATE TABLE outside_pictures (
    hash TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    thumbnail BLOB NOT NULL
  );

  -- Photos that share a decision are not offered as duplicates of each other again.
  CREATE TABLE kept_together (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    decision INTEGER NOT NULL,
    PRIMARY KEY (photo_id, decision)
  ) WITHOUT ROWID;

  -- While sidecars are kept up to date, the photos whose marks have changed since theirs was written.
  CREATE TABLE stale_sidecars (sequence INTEGER PRIMARY KEY AUTOINCREMENT, photo_id INTEGER NOT NULL);
  CREATE VIEW writing_sidecars AS SELECT 1 FROM settings WHERE name = 'writeSidecars' AND value = 'true';
  CREATE TRIGGER sidecar_of_rating AFTER UPDATE OF rating ON photos WHEN new.rating_edited AND old.rating != new.rating BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT new.id FROM writing_sidecars;
  END;
  CREATE TRIGGER sidecar_of_tagging AFTER INSERT ON photo_tags WHEN NOT new.imported BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT new.photo_id FROM writing_sidecars;
  END;
  CREATE TRIGGER sidecar_of_untagging AFTER DELETE ON photo_tags BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT old.photo_id FROM writing_sidecars;
  END;
  CREATE TRIGGER sidecar_of_tag AFTER UPDATE OF path ON tags BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT photo_id FROM writing_sidecars, photo_tags WHERE tag_id = new.id;
  END;

  -- The text is split into words before it gets here, so the plainest tokenizer will do.
  CREATE VIRTUAL TABLE photo_words USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii');
  CREATE TABLE stale_words (photo_id INTEGER NOT NULL);
  CREATE TRIGGER words_of_new_photo AFTER INSERT ON photos BEGIN INSERT INTO stale_words VALUES (new.id); END;
  CREATE TRIGGER words_of_photo AFTER UPDATE OF folder_id, subpath, name ON photos BEGIN
    INSERT INTO stale_words VALUES (new.id);
  END;
  CREATE TRIGGER words_of_folder AFTER UPDATE OF path ON folders BEGIN
    INSERT INTO stale_words SELECT id FROM photos WHERE folder_id = new.id;
  END;
  CREATE TRIGGER words_of_tagging AFTER INSERT ON photo_tags BEGIN INSERT INTO stale_words VALUES (new.photo_id); END;
  CREATE TRIGGER words_of_untagging AFTER DELETE ON photo_tags BEGIN INSERT INTO stale_words VALUES (old.photo_id); END;
  CREATE TRIGGER words_of_tag AFTER UPDATE OF path ON tags BEGIN
    INSERT INTO stale_words SELECT photo_id FROM photo_tags WHERE tag_id = new.id;
  END;
  `;
