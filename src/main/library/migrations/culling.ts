const noteStale = (row: string) => `
    INSERT INTO stale_burst_days SELECT substr(${row}.captured_at, 1, 10) AS stale
      WHERE stale IS NOT NULL AND stale NOT IN (SELECT day FROM stale_burst_days);`;

const BURST_EVIDENCE = ['folder_id', 'subpath', 'picture_key', 'captured_at', 'taken_at', 'online'];
const evidenceOf = (row: string) => `(${BURST_EVIDENCE.map((column) => `${row}.${column}`)})`;

export const culling = `
  ALTER TABLE photos ADD COLUMN picked INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE photos ADD COLUMN picked_edited INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE photos ADD COLUMN picked_at INTEGER DEFAULT 0;
  CREATE INDEX photos_rejected ON photos (rating) WHERE rating < 0;
  CREATE TRIGGER sidecar_of_pick AFTER UPDATE OF picked ON photos WHEN new.picked_edited AND old.picked != new.picked BEGIN
    INSERT INTO stale_sidecars (photo_id) SELECT new.id FROM writing_sidecars;
  END;

  -- XMP has one field for both, so a rejected photo's stars wait here.
  CREATE TABLE stars_before_rejection (
    photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    stars INTEGER NOT NULL CHECK (stars BETWEEN 1 AND 5)
  );
  CREATE TRIGGER rejection_ended AFTER UPDATE OF rating ON photos WHEN old.rating < 0 AND new.rating >= 0 BEGIN
    DELETE FROM stars_before_rejection WHERE photo_id = new.id;
  END;

  -- Photos that share a number were stacked by hand, and 0 is a photo that was unstacked. Either overrules a burst.
  CREATE TABLE manual_stacks (photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE, stack INTEGER NOT NULL);
  -- Of several in one stack, the latest holds.
  CREATE TABLE stack_covers (photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE, chosen_at INTEGER NOT NULL);

  -- What indexing has found. The highest merit is the suggested cover; it is null until the frame has been measured.
  CREATE TABLE burst_frames (
    photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    first_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    merit REAL
  );
  CREATE INDEX unmeasured_frames ON burst_frames (photo_id) WHERE merit IS NULL;

  -- A frame that leaves makes no day stale, so that trashing the middle of a burst does not split it.
  CREATE TABLE stale_burst_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
  INSERT INTO stale_burst_days SELECT DISTINCT substr(captured_at, 1, 10) FROM photos WHERE captured_at IS NOT NULL;
  CREATE TRIGGER bursts_of_new_photo AFTER INSERT ON photos BEGIN ${noteStale('new')}
  END;
  CREATE TRIGGER bursts_of_photo AFTER UPDATE OF ${BURST_EVIDENCE}, state ON photos
    WHEN ${evidenceOf('old')} IS NOT ${evidenceOf('new')} OR new.state = 'shown' AND old.state != 'shown' BEGIN
    DELETE FROM burst_frames WHERE photo_id = new.id AND old.captured_at IS NOT new.captured_at; ${noteStale('new')}
  END;
`;
