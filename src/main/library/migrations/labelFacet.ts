/** Completions count each label and each place on its own, so neither may take a pass over all photos. */
export const labelFacet = `
  ALTER TABLE photo_facets RENAME COLUMN has_position TO has_place;
  ALTER TABLE photo_facets ADD COLUMN label TEXT COLLATE NOCASE;
  CREATE INDEX facets_by_label ON photo_facets (label) WHERE label IS NOT NULL;
  CREATE INDEX photos_by_place ON photo_places (place_id);
  INSERT INTO stale_texts SELECT photo_id FROM photo_facets;
`;
