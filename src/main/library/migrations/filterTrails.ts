export const filterTrails = `
  -- Where each photo has been, so that a filter can follow a folder that was renamed or moved.
  CREATE TABLE former_folders (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    folder_id INTEGER NOT NULL,
    subpath TEXT NOT NULL,
    PRIMARY KEY (photo_id, folder_id, subpath)
  ) WITHOUT ROWID;
  CREATE TRIGGER photo_left_folder AFTER UPDATE OF folder_id, subpath ON photos
    WHEN old.folder_id != new.folder_id OR old.subpath != new.subpath BEGIN
    INSERT INTO former_folders VALUES (old.id, old.folder_id, old.subpath) ON CONFLICT DO NOTHING;
  END;

  -- The tag that stands for one that has gone: the one it was merged into, or else its parent.
  CREATE TABLE former_tags (id INTEGER PRIMARY KEY, successor_id INTEGER);
  `;
