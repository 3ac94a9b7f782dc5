import type { Db } from '../../library/db.ts';
import type { PhotoIdentity } from '../../library/lineage.ts';
import { sortKeyOf } from '../../library/photos.ts';
import type { ExportedPhoto } from './jsonFormat.ts';

/** Sorts after any date that the file may turn out to have. */
const UNKNOWN_DATE = '9999-01-01T00:00:00';

/** Makes a photo that is known only from a JSON export, and returns its id. */
export function saveAbsentPhoto(db: Db, identity: PhotoIdentity, { file, trashed, passedOn }: ExportedPhoto): number {
  const id = db.insert(
    `INSERT INTO photos (folder_id, subpath, name, sort_key, inode, born, state, found_at, left_at, trashed, passed_on,
       hash, picture_key, pixel_checksum, coded_checksum, bytes, type, width, height, damaged, file_date, taken_at, captured_at)
     VALUES (@folderId, @subpath, @name, @sortKey, @inode, @born, 'gone', @now, @now, @trashed, @passedOn,
       @hash, @hash, @pixelChecksum, @codedChecksum, @bytes, @type, @width, @height, 0, @takenAt, @takenAt, @capturedAt)`,
    {
      ...identity,
      sortKey: sortKeyOf(identity.name),
      now: Date.now(),
      trashed: Number(trashed ?? false),
      passedOn: Number(passedOn ?? false),
      takenAt: file?.takenAt ?? UNKNOWN_DATE,
    },
  );
  db.run('INSERT INTO photo_facts VALUES (?, ?)', id, JSON.stringify({ fingerprint: file?.fingerprint }));
  return id;
}
