export const albumOrder = `
  CREATE TABLE album_folders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    parent_id INTEGER REFERENCES album_folders
  );
  ALTER TABLE albums ADD COLUMN folder_id INTEGER REFERENCES album_folders;

  -- Null until the album is ordered by hand. Fractions let a photo move without renumbering the others.
  ALTER TABLE album_photos ADD COLUMN position REAL;
  ALTER TABLE album_photos ADD COLUMN is_cover INTEGER NOT NULL DEFAULT 0;
  DROP INDEX album_photos_by_album;
  CREATE INDEX album_photos_by_album ON album_photos (album_id, position, is_cover);

  -- JSON: the album that a Google Takeout says the directory holds.
  ALTER TABLE directories ADD COLUMN takeout_album TEXT;
  -- What has been taken in once, so that what the user deletes does not return. The album may have been deleted.
  CREATE TABLE takeout_albums (key TEXT PRIMARY KEY, album_id INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE takeout_photos (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    album_id INTEGER NOT NULL,
    PRIMARY KEY (photo_id, album_id)
  ) WITHOUT ROWID;
`;
