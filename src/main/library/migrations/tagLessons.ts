/** What tags have been taught, beside the photos that have them. */
export const tagLessons = `
  -- The tag itself outweighs an answer, so a photo may have both.
  CREATE TABLE tag_answers (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    answer TEXT NOT NULL CHECK (answer IN ('no', 'skip')),
    PRIMARY KEY (photo_id, tag_id)
  ) WITHOUT ROWID;
  CREATE INDEX tag_answers_by_tag ON tag_answers (tag_id);

  -- Where in a photo the tagged thing is, in fractions of the photo.
  CREATE TABLE tag_boxes (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
    PRIMARY KEY (photo_id, tag_id)
  ) WITHOUT ROWID;
  CREATE INDEX tag_boxes_by_tag ON tag_boxes (tag_id);

  -- A phrase or a picture from outside, as the JSON of a search's example.
  CREATE TABLE tag_examples (
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    example TEXT NOT NULL,
    tray TEXT NOT NULL CHECK (tray IN ('like', 'unlike', 'neutral')),
    PRIMARY KEY (tag_id, example)
  ) WITHOUT ROWID;

  -- Photos with a higher id arrived after the tag was made or last reviewed.
  CREATE TABLE tag_reviews (tag_id INTEGER PRIMARY KEY REFERENCES tags ON DELETE CASCADE, last_photo_id INTEGER NOT NULL);
  INSERT INTO tag_reviews SELECT id, (SELECT coalesce(max(id), 0) FROM photos) FROM tags;
  CREATE TRIGGER tag_reviews_start AFTER INSERT ON tags BEGIN
    INSERT INTO tag_reviews SELECT new.id, coalesce(max(id), 0) FROM photos;
  END;
`;
