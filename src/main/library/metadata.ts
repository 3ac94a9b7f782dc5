// What a photo's file and sidecars say is written to `photo_facts` and `photos.file_date`, and read only through the
// view `photo_metadata`, which gives the effective values. SQL that needs single fields joins that view.
import type { Metadata } from '../../shared/metadata.ts';
import { correctionsOf } from './corrections.ts';
import { type Db, EACH } from './db.ts';

/** Marks have tables of their own. */
export type StoredMetadata = Omit<Metadata, 'rating' | 'favourite' | 'picked' | 'keywords' | 'keywordsComplete'>;

export function saveFileMetadata(db: Db, photoId: number, metadata: Metadata): void {
  const { rating, favourite, picked, keywords, keywordsComplete, ...stored } = metadata;
  db.run(
    'INSERT INTO photo_facts VALUES (?, ?) ON CONFLICT DO UPDATE SET facts = excluded.facts',
    photoId,
    JSON.stringify(stored),
  );
}

export function copyFileMetadata(db: Db, fromId: number, toId: number): void {
  db.run('INSERT INTO photo_facts SELECT ?, facts FROM photo_facts WHERE photo_id = ?', toId, fromId);
}

/** A field is absent where the photo was last read by a version that did not know it. */
export function effectiveMetadataOf(db: Db, photoId: number): Partial<StoredMetadata> {
  const fields = JSON.parse(db.value<string>('SELECT fields FROM photo_metadata WHERE photo_id = ?', photoId) ?? '{}');
  // The view drops what the user took away, which must not pass for unknown.
  const { turn, date, ...others } = correctionsOf(db, photoId);
  return { ...fields, ...date, ...others };
}

export interface FileMetadata {
  id: number;
  date: string;
  metadata: Partial<StoredMetadata>;
}

/** What the photos would have without their corrections, in the order of their ids. */
export function fileMetadataOf(db: Db, photoIds: number[]): FileMetadata[] {
  const rows = db.tuples<[id: number, date: string, facts: string | null]>(
    `SELECT id, file_date, facts FROM photos LEFT JOIN photo_facts ON photo_id = id WHERE id IN ${EACH} ORDER BY id`,
    JSON.stringify(photoIds),
  );
  return Array.from(rows, ([id, date, facts]) => ({ id, date, metadata: JSON.parse(facts ?? '{}') }));
}

/** SQL about a row named `photos`, whatever the user has corrected. */
export const FILE_HOLDS_POSITION =
  "EXISTS (SELECT 1 FROM photo_facts WHERE photo_id = photos.id AND facts ->> '$.gps.lat' IS NOT NULL)";
export const FILE_MAY_HOLD_ROUTE =
  "EXISTS (SELECT 1 FROM photo_facts WHERE photo_id = photos.id AND facts ->> '$.video.mayHoldRoute')";
