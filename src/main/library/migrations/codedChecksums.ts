/** Tells that two files hold one picture, where their thumbnails were made in different ways. */
export const codedChecksums = `
  ALTER TABLE photos ADD COLUMN coded_checksum INTEGER;
  CREATE INDEX photos_by_coding ON photos (coded_checksum, state);
  CREATE INDEX photos_without_checksum ON photos (id)
    WHERE metadata_version = 1 AND coded_checksum IS NULL AND type IN ('jpeg', 'heic') AND trashed = 0 AND bytes > 0;
`;
