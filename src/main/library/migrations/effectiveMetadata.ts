export const effectiveMetadata = `
  -- The date that the file and its sidecars give, or else the file's time.
  ALTER TABLE photos ADD COLUMN file_date TEXT NOT NULL DEFAULT '';
  UPDATE photos SET file_date = taken_at;

  -- The effective metadata. Only the inner query knows where a value comes from.
  CREATE VIEW photo_metadata AS SELECT photo_id, date, fields,
      iif(fields ->> 'dateSource' IN ('name', 'modified'), NULL, fields ->> 'takenAt') AS capture_time,
      fields ->> 'camera' AS camera, fields ->> 'lens' AS lens, fields ->> '$.exposure.seconds' AS exposure_seconds,
      fields ->> '$.gps.lat' AS latitude, fields ->> '$.gps.lon' AS longitude,
      fields ->> 'title' AS title, fields ->> 'caption' AS caption,
      fields ->> 'creator' AS creator, fields ->> 'copyright' AS copyright,
      fields ->> 'fingerprint' AS imported_fingerprint
    FROM (
      SELECT id AS photo_id, file_date AS date, coalesce(facts, '{}') AS fields
      FROM photos LEFT JOIN photo_facts ON photo_id = id
    );

  -- A view cannot be indexed, so photos.taken_at holds a copy of its date for sorting and filtering.
  CREATE TRIGGER date_of_photo AFTER UPDATE OF file_date ON photos BEGIN
    UPDATE photos SET taken_at = date FROM photo_metadata WHERE id = new.id AND photo_id = new.id AND taken_at != date;
  END;
`;
