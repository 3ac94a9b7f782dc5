/** What keeps names right between faces, their tags and the regions in files. */
export const faceNames = `
  -- The regions that have been read into a face, or written from one. Only a change to them says anything new.
  CREATE TABLE known_regions (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    region TEXT NOT NULL,
    -- The face may have gone since.
    face_id INTEGER NOT NULL,
    PRIMARY KEY (photo_id, region)
  ) WITHOUT ROWID;

  -- The keys that people's tags have had, which regions that are yet to be read still hold.
  CREATE TABLE former_names (
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (tag_id, key)
  ) WITHOUT ROWID;
  CREATE TRIGGER former_name AFTER UPDATE OF key ON tags WHEN old.key GLOB 'people/*' AND old.key != new.key BEGIN
    INSERT OR IGNORE INTO former_names VALUES (new.id, old.key);
  END;

  -- Tags that grouping took back. It may put them on again, although a sidecar may not.
  CREATE TABLE ungrouped_tags (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (photo_id, key)
  ) WITHOUT ROWID;
  CREATE TRIGGER tag_put_back AFTER INSERT ON photo_tags BEGIN
    DELETE FROM ungrouped_tags WHERE photo_id = new.photo_id AND key = (SELECT key FROM tags WHERE id = new.tag_id);
  END;

  CREATE TRIGGER sidecar_of_grouping AFTER INSERT ON photo_tags WHEN new.imported = 2 BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT new.photo_id FROM writing_sidecars;
  END;
`;
