const noteCorrection = (event: string, row: string) => `
  CREATE TRIGGER place_of_correction_${event} AFTER ${event} ON corrections WHEN ${row}.field = 'gps' BEGIN
    INSERT INTO stale_places VALUES (${row}.photo_id);
  END;`;

/** The names of positions. They follow from the metadata, and are filled in when they are first asked for. */
export const places = `
  -- Any of the names may be missing. A row stays when its last photo has gone.
  CREATE TABLE places (id INTEGER PRIMARY KEY, city TEXT, region TEXT, country TEXT);
  CREATE INDEX places_by_name ON places (country, region, city);

  -- A photo on the open sea has no place, and one whose file only names a place has no position.
  CREATE TABLE photo_places (
    photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    place_id INTEGER REFERENCES places,
    latitude REAL,
    longitude REAL,
    in_file TEXT,
    -- Other names by which the photo is found.
    other_names TEXT NOT NULL
  );
  CREATE INDEX photos_by_place ON photo_places (place_id);

  CREATE TABLE stale_places (photo_id INTEGER NOT NULL);
  INSERT INTO stale_places SELECT photo_id FROM photo_facts;
  INSERT INTO stale_texts SELECT photo_id FROM photo_metadata WHERE latitude IS NOT NULL;
  CREATE TRIGGER place_of_new_facts AFTER INSERT ON photo_facts BEGIN INSERT INTO stale_places VALUES (new.photo_id); END;
  CREATE TRIGGER place_of_facts AFTER UPDATE ON photo_facts WHEN old.facts != new.facts BEGIN
    INSERT INTO stale_places VALUES (new.photo_id);
  END;
  ${noteCorrection('insert', 'new')} ${noteCorrection('update', 'new')} ${noteCorrection('delete', 'old')}
`;
