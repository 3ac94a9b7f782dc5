/** The picture that a tag's box was drawn in, so that the box can turn with its photo. */
export const boxFrames = `
  ALTER TABLE tag_boxes ADD picture_key TEXT NOT NULL DEFAULT '';
  ALTER TABLE tag_boxes ADD orientation INTEGER NOT NULL DEFAULT 1 CHECK (orientation BETWEEN 1 AND 8);
  ALTER TABLE tag_boxes ADD aspect REAL NOT NULL DEFAULT 1;
`;
