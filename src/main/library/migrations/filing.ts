export const filing = `
  -- The sidebar lists it even without photos, because the user made it or moved photos out of it.
  ALTER TABLE directories ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;

  -- Where each photo of the last renaming or move came from (JSON), and the path that it was given.
  CREATE TABLE last_moves (photo_id INTEGER PRIMARY KEY, run TEXT NOT NULL, origin TEXT NOT NULL, path TEXT NOT NULL);
`;
