const logMomentsOf = (videos: string) => `
    DELETE FROM photo_changes WHERE photo_id IN (SELECT id FROM moments WHERE video_id IN (${videos}));
    INSERT INTO photo_changes (photo_id) SELECT id FROM moments WHERE video_id IN (${videos});`;

/** A moment takes its id from the photos' sequence and shares their log of changes, so a store holds it like any photo. */
export const moments = `
  CREATE TABLE moments (
    id INTEGER PRIMARY KEY,
    video_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    seconds REAL NOT NULL,
    picture_key TEXT NOT NULL
  );
  CREATE INDEX moments_by_video ON moments (video_id);
  CREATE INDEX moments_by_picture ON moments (picture_key);
  CREATE INDEX videos ON photos (id) WHERE type IN ('mov', 'mp4', 'avi', 'mts', 'mkv', 'webm', '3gp', 'mpeg', 'wmv');
  CREATE VIEW visible_moments AS SELECT moments.* FROM moments CROSS JOIN visible_photos AS videos ON videos.id = video_id;

  CREATE TRIGGER moment_added AFTER INSERT ON moments BEGIN
    INSERT INTO photo_changes (photo_id) VALUES (new.id);
  END;
  CREATE TRIGGER moment_deleted AFTER DELETE ON moments BEGIN
    DELETE FROM photo_changes WHERE photo_id = old.id;
    INSERT INTO photo_changes (photo_id) VALUES (old.id);
  END;
  CREATE TRIGGER moments_of_edited_video AFTER UPDATE OF picture_key ON photos WHEN old.picture_key != new.picture_key BEGIN
    DELETE FROM moments WHERE video_id = new.id;
  END;
  CREATE TRIGGER moments_of_video AFTER UPDATE OF state, folder_id ON photos
    WHEN (old.state, old.folder_id) != (new.state, new.folder_id) BEGIN ${logMomentsOf('new.id')}
  END;
  CREATE TRIGGER moments_of_folder AFTER UPDATE OF removed_at ON folders BEGIN ${logMomentsOf('SELECT id FROM photos WHERE folder_id = new.id')}
  END;
`;
