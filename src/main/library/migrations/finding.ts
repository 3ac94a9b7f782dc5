export const finding = `
  -- What filters ask of a photo's metadata, where it can be indexed. It is refreshed with the text index.
  CREATE TABLE photo_facets (
    photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    camera TEXT,
    lens TEXT,
    has_place INTEGER NOT NULL,
    is_screenshot INTEGER NOT NULL,
    label TEXT COLLATE NOCASE
  );
  CREATE INDEX facets_by_camera ON photo_facets (camera) WHERE camera IS NOT NULL;
  CREATE INDEX facets_by_lens ON photo_facets (lens) WHERE lens IS NOT NULL;
  CREATE INDEX facets_by_label ON photo_facets (label) WHERE label IS NOT NULL;
  INSERT INTO stale_texts SELECT id FROM photos;

  CREATE TABLE smart_albums (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, filter TEXT NOT NULL);
`;
