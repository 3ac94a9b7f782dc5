/** For each EXIF orientation, what it becomes when each of the eight follows it. */
const COMPOSED = ['12345678', '21438765', '34127856', '43216587', '56781234', '65874321', '78563412', '87652143'].join(
  '',
);

const OWN_ORIENTATION = "coalesce(facts ->> 'ownOrientation', facts ->> 'orientation', 1)";
const SHOWN_ORIENTATION = `coalesce(nullif(CAST(substr(picture_key, length(hash) + 1) AS INTEGER), 0), ${OWN_ORIENTATION})`;

const correctionOf = (field: string, value: string) =>
  `(SELECT ${value} FROM corrections WHERE corrections.photo_id = photos.id AND field = '${field}')`;

/** Straight from the one row, which is ten times faster than patching all the fields. */
const effective = (field: string, path = '$') =>
  `coalesce(${correctionOf(field, 'value')}, facts -> '${field}') ->> '${path}'`;

const EXACT_TIME = `(value ->> 'takenAt') || iif(value ->> 'milliseconds' IS NULL, '', format('.%03d', value ->> 'milliseconds'))`;

/** All of a photo's corrections, as a JSON merge patch for what its file says. */
const PATCH = `(SELECT json_group_object(part.key, part.value) FROM corrections, json_each(CASE field
    WHEN 'date' THEN json_set(corrections.value, '$.dateSource', 'corrected', '$.dayOnly', NULL, '$.zoneGuessed', NULL)
    WHEN 'turn' THEN json_object('orientation', ${SHOWN_ORIENTATION})
    ELSE json_object(field, json(corrections.value)) END) AS part
  WHERE corrections.photo_id = photos.id)`;

/** Whatever changes a correction (an edit, undo, an import, a restore), the copies of it follow. */
const follow = (event: string, row: string) => `
  CREATE TRIGGER date_of_correction_${event} AFTER ${event} ON corrections WHEN ${row}.field = 'date' BEGIN
    UPDATE photos SET taken_at = date FROM photo_metadata WHERE id = ${row}.photo_id AND photo_id = ${row}.photo_id;
  END;
  CREATE TRIGGER picture_of_correction_${event} AFTER ${event} ON corrections WHEN ${row}.field = 'turn' BEGIN
    UPDATE photos SET picture_key = hash || iif(wanted = own, '', wanted),
        width = iif((shown >= 5) = (wanted >= 5), width, height), height = iif((shown >= 5) = (wanted >= 5), height, width)
      FROM photo_orientations WHERE id = ${row}.photo_id AND photo_id = ${row}.photo_id AND shown != wanted;
  END;
  CREATE TRIGGER text_of_correction_${event} AFTER ${event} ON corrections WHEN ${row}.field NOT IN ('date', 'turn') BEGIN
    INSERT INTO stale_texts VALUES (${row}.photo_id);
  END;
  CREATE TRIGGER sidecar_of_correction_${event} AFTER ${event} ON corrections BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT ${row}.photo_id FROM writing_sidecars;
  END;`;

/** What the user has corrected, which the view lays over what files say. */
export const corrections = `
  CREATE TABLE corrections (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    field TEXT NOT NULL,
    -- JSON.
    value TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    PRIMARY KEY (photo_id, field)
  ) WITHOUT ROWID;

  -- So that an older export does not bring a correction back.
  CREATE TABLE reverted_corrections (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    field TEXT NOT NULL,
    reverted_at INTEGER NOT NULL,
    PRIMARY KEY (photo_id, field)
  ) WITHOUT ROWID;

  -- JSON: the corrections that Tessera wrote into it, with what they replaced.
  ALTER TABLE sidecars ADD COLUMN corrections TEXT;

  CREATE VIEW photo_orientations AS SELECT id AS photo_id, ${OWN_ORIENTATION} AS own, ${SHOWN_ORIENTATION} AS shown,
      coalesce(${correctionOf('turn', `CAST(substr('${COMPOSED}', 8 * ${OWN_ORIENTATION} - 8 + value, 1) AS INTEGER)`)},
        facts ->> 'orientation', 1) AS wanted
    FROM photos LEFT JOIN photo_facts ON photo_id = id;
  -- A photo that a sidecar turns has not recorded its file's own orientation.
  UPDATE files SET state = 'waiting'
    WHERE state = 'read' AND NOT in_cloud AND photo_id IN (SELECT id FROM photos WHERE picture_key != hash);

  DROP VIEW photo_metadata;
  CREATE VIEW photo_metadata AS SELECT id AS photo_id,
      coalesce(${correctionOf('date', EXACT_TIME)}, file_date) AS date,
      iif(EXISTS (SELECT 1 FROM corrections WHERE corrections.photo_id = photos.id),
        json_patch(coalesce(facts, '{}'), ${PATCH}), coalesce(facts, '{}')) AS fields,
      -- As the file has it: evidence of which shots belong together, whatever the camera's clock was set to.
      iif(facts ->> 'dateSource' IN ('name', 'modified'), NULL, facts ->> 'takenAt') AS capture_time,
      coalesce(${correctionOf('date', "value ->> 'precision'")},
        iif(facts ->> 'takenAt' IS NULL OR facts ->> 'dateSource' = 'modified', 'guess', facts ->> 'precision'),
        iif(facts ->> 'dayOnly', 'day', 'time')) AS date_precision,
      facts ->> 'camera' AS camera, facts ->> 'lens' AS lens, facts ->> '$.exposure.seconds' AS exposure_seconds,
      ${effective('gps', '$.lat')} AS latitude, ${effective('gps', '$.lon')} AS longitude,
      ${['title', 'caption', 'creator', 'copyright', 'label'].map((field) => `${effective(field)} AS ${field}`)},
      facts ->> 'fingerprint' AS imported_fingerprint
    FROM photos LEFT JOIN photo_facts ON photo_id = id;
  ${follow('insert', 'new')} ${follow('update', 'new')} ${follow('delete', 'old')}
`;
