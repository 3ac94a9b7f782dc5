// Writes the photos' own rows: where each is, and what its file says.
import { parse } from 'node:path';
import type { FileType } from '../../shared/contract/photos.ts';
import type { Metadata } from '../../shared/metadata.ts';
import type { Db } from './db.ts';
import type { StoredFile } from './files.ts';
import { importKeywords } from './tags.ts';

/** What decoding a file has told. It holds for every file with the same hash. */
export interface Content {
  type: FileType;
  width: number;
  height: number;
  damaged: boolean;
  metadata: Metadata;
}

/** What is shown about a photo but never sorted or filtered by. */
export type Facts = Pick<Metadata, 'takenAt' | 'offset' | 'camera' | 'lens' | 'exposure' | 'gps' | 'caption'>;

/**
 * What a RAW shares with its JPEG, and what names sort by: each number follows its count of digits, so that
 * `IMG_9` comes before `IMG_10`.
 */
export function stemOf(name: string): string {
  const stem = parse(name).name.normalize('NFD').toLowerCase();
  return stem.replace(/\d+/g, (digits) => String(digits.length).padStart(2, '0') + digits);
}

function placeOf({ folderId, subpath, name, inode }: StoredFile) {
  return { folderId, subpath, name, inode, stem: stemOf(name) };
}

function wallClock(epochMs: number): string {
  return new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

export function placePhoto(db: Db, id: number, file: StoredFile): void {
  db.run(
    `UPDATE photos SET folder_id = @folderId, subpath = @subpath, name = @name, stem = @stem, inode = @inode,
       state = 'shown', online = 1, left_at = NULL WHERE id = @id`,
    { id, ...placeOf(file) },
  );
}

export function markGone(db: Db, id: number, state: 'gone' | 'succeeded' = 'gone'): void {
  db.run('UPDATE photos SET state = ?, left_at = ? WHERE id = ?', state, Date.now(), id);
}

/**
 * A deleted photo whose path has been taken by another file of the same shot, as when an editor exports over it
 * slowly. The name alone is not enough: cameras reuse names.
 */
function earlierVersion(db: Db, file: StoredFile, metadata: Metadata): number | undefined {
  return db.value(
    `SELECT id FROM photos JOIN photo_facts ON photo_id = id
     WHERE folder_id = @folderId AND subpath = @subpath AND stem = @stem AND name = @name AND state = 'gone'
       AND facts ->> 'takenAt' = @takenAt AND NOT EXISTS (SELECT 1 FROM files WHERE files.photo_id = photos.id)
     ORDER BY left_at DESC`,
    { ...placeOf(file), takenAt: metadata.takenAt },
  );
}

/** Makes or updates the file's photo, and returns its id. Nothing that was edited in the app is overwritten. */
export function savePhoto(db: Db, file: StoredFile, hash: string, content: Content): number {
  const { rating, favourite, keywords, takenAt, offset, camera, lens, exposure, gps, caption } = content.metadata;
  const facts: Facts = { takenAt, offset, camera, lens, exposure, gps, caption };
  const id = db.count(
    `INSERT INTO photos (id, folder_id, subpath, name, stem, inode, state, found_at, hash, bytes, type, width, height, damaged,
       taken_at, rating, favourite)
     VALUES (@id, @folderId, @subpath, @name, @stem, @inode, 'shown', @foundAt, @hash, @bytes, @type, @width, @height, @damaged,
       coalesce(@takenAt, @fileTime), coalesce(@rating, 0), coalesce(@favourite, 0))
     ON CONFLICT DO UPDATE SET inode = @inode, state = 'shown', left_at = NULL, online = 1, hash = @hash, bytes = @bytes,
       type = @type, width = @width, height = @height, damaged = @damaged,
       taken_at = coalesce(@takenAt, iif(hash = @hash, min(taken_at, @fileTime), @fileTime)),
       rating = iif(rating_edited, rating, coalesce(@rating, rating)),
       favourite = iif(favourite_edited, favourite, coalesce(@favourite, favourite))
     RETURNING id`,
    {
      ...placeOf(file),
      ...content,
      id: file.photoId ?? earlierVersion(db, file, content.metadata) ?? null,
      foundAt: file.foundAt,
      hash,
      bytes: file.bytes,
      damaged: Number(content.damaged),
      takenAt,
      fileTime: wallClock(file.modified),
      rating,
      favourite: favourite === null ? null : Number(favourite),
    },
  );
  db.run('REPLACE INTO photo_facts VALUES (?, ?)', id, JSON.stringify(facts));
  importKeywords(db, id, keywords);
  return id;
}
