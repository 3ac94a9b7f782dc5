const logChangeOf = (id: string) => `
    DELETE FROM photo_changes WHERE photo_id = ${id};
    INSERT INTO photo_changes (photo_id) VALUES (${id});`;

/** Where faces are, and who they are. Their vectors are derived data. */
export const faces = `
  -- A row is never deleted when it loses its last face, since undo may bring that back.
  CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Names the person in a JSON export.
    export_key TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
    tag_id INTEGER REFERENCES tags ON DELETE SET NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    cover_id INTEGER
  );
  CREATE INDEX people_by_tag ON people (tag_id);

  CREATE TABLE faces (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    id INTEGER NOT NULL UNIQUE,
    -- The picture that the rectangle lies in, which the photo may have changed from. A video's moment has a time.
    picture_key TEXT NOT NULL,
    orientation INTEGER NOT NULL,
    aspect REAL NOT NULL,
    seconds REAL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    width REAL NOT NULL,
    height REAL NOT NULL,
    -- From 1 on, a face is clear enough to found a person.
    quality REAL NOT NULL DEFAULT 0,
    -- The user drew it or a file named it, so it stays even if the detector does not find it.
    drawn INTEGER NOT NULL DEFAULT 0,
    -- The user said that it is no face.
    removed INTEGER NOT NULL DEFAULT 0,
    person_id INTEGER REFERENCES people,
    -- A person's faces that are alike share a look. Null until it is grouped, and 0 for a face that is in none.
    look INTEGER,
    decided_by TEXT CHECK (decided_by IN ('user', 'file')),
    -- JSON: the people that the user said it is not.
    rejected TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (photo_id, id)
  ) WITHOUT ROWID;
  CREATE INDEX faces_by_person ON faces (person_id);
  CREATE INDEX rejected_faces ON faces (id) WHERE rejected != '[]';

  -- A face counts for a named person only while its photo has the tag, so taking the tag off needs nothing more.
  CREATE VIEW current_faces AS SELECT faces.*, tag_id, hidden, cover_id,
      tag_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM photo_tags WHERE photo_id = faces.photo_id AND tag_id = people.tag_id) AS untagged
    FROM faces LEFT JOIN people ON people.id = person_id WHERE NOT removed;

  -- An import, an heir or an undo brings or takes a face, which is then matched with those that the detector found.
  CREATE TRIGGER kept_face_added AFTER INSERT ON faces WHEN new.decided_by IS NOT NULL OR new.rejected != '[]' BEGIN ${logChangeOf('new.photo_id')}
  END;
  CREATE TRIGGER kept_face_deleted AFTER DELETE ON faces WHEN old.decided_by IS NOT NULL OR old.rejected != '[]' BEGIN ${logChangeOf('old.photo_id')}
  END;
  CREATE TRIGGER sidecar_of_face AFTER UPDATE OF person_id ON faces
    WHEN old.person_id IS NOT new.person_id AND new.decided_by IS NOT 'file' BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT new.photo_id FROM writing_sidecars
      WHERE EXISTS (SELECT 1 FROM people WHERE id IN (old.person_id, new.person_id) AND tag_id IS NOT NULL);
  END;
`;
