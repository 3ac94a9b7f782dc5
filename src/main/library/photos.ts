// Writes the photos' own rows: where each is, and what its file says.
import { parse } from 'node:path';
import type { FileType } from '../../shared/contract/browse.ts';
import { captureTimeOf, type Metadata } from '../../shared/metadata.ts';
import type { PhotoDate } from '../../shared/photoDates.ts';
import type { Db } from './db.ts';
import type { StoredFile } from './files.ts';
import { saveFileMetadata } from './metadata.ts';

/** What decoding a file has told. It holds for every file with the same hash. */
export interface Content {
  type: FileType;
  width: number;
  height: number;
  damaged: boolean;
  /** Null for a blank picture, whose pixels tell nothing. */
  pixelChecksum: number | null;
  /** Of a sound JPEG or HEIC, whose thumbnail is not always made in the same way. */
  codedChecksum?: number;
  metadata: Metadata;
}

/** A file as it is to be shown: `metadata` and the size take its sidecars into account. */
export interface Reading extends Content {
  hash: string;
  pictureKey: string;
  capturedAt: string | null;
  metadataVersion: number;
}

/** A program that stamps the time of saving may do so in another time zone. */
const SAVING_TIME_ERROR_MS = 26 * 3_600_000;

/**
 * What a RAW shares with its JPEG, and what names sort by: each number follows its count of digits, so that
 * `IMG_9` comes before `IMG_10`.
 */
export function sortKeyOf(name: string): string {
  const stem = parse(name).name.normalize('NFD').toLowerCase();
  return stem.replace(/\d+/g, (digits) => String(digits.length).padStart(2, '0') + digits);
}

function locationOf({ folderId, subpath, name, inode, born }: StoredFile) {
  return { folderId, subpath, name, inode, born, sortKey: sortKeyOf(name) };
}

const SET_LOCATION = `folder_id = @folderId, subpath = @subpath, name = @name, sort_key = @sortKey, inode = @inode, born = @born,
  state = 'shown', left_at = NULL, trashed = 0, passed_on = 0, online = 1, offline_since = NULL`;

export function wallClock(epochMs: number): string {
  return new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** As text that sorts in time, with sub-seconds where the camera gave them. */
function exactTime({ takenAt, milliseconds }: PhotoDate): string | null {
  return takenAt && milliseconds !== null ? `${takenAt}.${String(milliseconds).padStart(3, '0')}` : takenAt;
}

export const exactCaptureTime = (metadata: Metadata) => captureTimeOf(metadata) && exactTime(metadata);

/** Such a date moves with each edit, so it may not make a known photo younger. */
function isTimeOfSaving({ takenAt, dateSource }: PhotoDate, file: StoredFile): boolean {
  if (takenAt === null || dateSource === 'modified') return true;
  return dateSource === 'digitised' && Math.abs(Date.parse(takenAt) - file.modified) < SAVING_TIME_ERROR_MS;
}

export function relocatePhoto(db: Db, id: number, file: StoredFile): void {
  db.run(`UPDATE photos SET ${SET_LOCATION} WHERE id = @id`, { id, ...locationOf(file) });
}

export function setGone(db: Db, id: number, state: 'gone' | 'superseded' = 'gone'): void {
  db.run('UPDATE photos SET state = ?, left_at = ? WHERE id = ?', state, Date.now(), id);
}

/** A photo that the user has thrown away passes its marks to no other. */
export function setTrashed(db: Db, id: number, trashed: boolean): void {
  db.run('UPDATE photos SET trashed = @trashed, passed_on = passed_on AND @trashed WHERE id = @id', {
    trashed: Number(trashed),
    id,
  });
}

/** Updates a photo, or makes one where `id` is undefined, and returns its id. Its marks stay as they are. */
export function savePhoto(db: Db, id: number | undefined, file: StoredFile, reading: Reading): number {
  const { metadata } = reading;
  const savedId = db.count(
    `INSERT INTO photos (id, folder_id, subpath, name, sort_key, inode, born, state, found_at, hash, picture_key, pixel_checksum,
       coded_checksum, bytes, type, width, height, damaged, file_date, taken_at, captured_at, metadata_version)
     VALUES (@id, @folderId, @subpath, @name, @sortKey, @inode, @born, 'shown', @foundAt, @hash, @pictureKey, @pixelChecksum,
       @codedChecksum, @bytes, @type, @width, @height, @damaged, @date, @date, @capturedAt, @metadataVersion)
     ON CONFLICT DO UPDATE SET ${SET_LOCATION}, hash = @hash, picture_key = @pictureKey, pixel_checksum = @pixelChecksum,
       coded_checksum = @codedChecksum, bytes = @bytes, type = @type, width = @width, height = @height, damaged = @damaged,
       captured_at = @capturedAt, metadata_version = @metadataVersion, file_date = CASE WHEN @isTimeOfSaving THEN min(file_date, @date)
         WHEN @isDayFromName AND date(file_date) = date(@date) THEN file_date ELSE @date END
     RETURNING id`,
    {
      ...locationOf(file),
      ...reading,
      id: id ?? null,
      codedChecksum: reading.codedChecksum ?? null,
      foundAt: file.foundAt,
      bytes: file.bytes,
      damaged: Number(reading.damaged),
      date: exactTime(metadata) ?? wallClock(file.modified),
      // A photo that has been named after its day keeps its time on that day.
      isDayFromName: Number(metadata.dateSource === 'name' && metadata.dayOnly === true),
      isTimeOfSaving: Number(isTimeOfSaving(metadata, file)),
    },
  );
  saveFileMetadata(db, savedId, metadata);
  return savedId;
}

/** For a photo without a capture time, which takes the earlier date of the photo that it supersedes. */
export function inheritDate(db: Db, fromId: number, toId: number): void {
  db.run(
    `UPDATE photos SET file_date = min(photos.file_date, donor.file_date) FROM photos AS donor
     WHERE photos.id = @toId AND donor.id = @fromId AND photos.captured_at IS NULL`,
    { fromId, toId },
  );
}
