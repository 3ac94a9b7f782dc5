/** The files of the last import, and those of earlier ones that wait to be indexed. */
export const importedFiles = `
  CREATE TABLE imported_files (
    path TEXT PRIMARY KEY,
    hash TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    -- JSON: the paths of the tags that its photo is to get.
    tags TEXT NOT NULL,
    is_last INTEGER NOT NULL,
    -- Null until it is indexed.
    photo_id INTEGER REFERENCES photos ON DELETE CASCADE
  ) WITHOUT ROWID;
  CREATE INDEX imported_files_by_photo ON imported_files (photo_id, hash);
`;
