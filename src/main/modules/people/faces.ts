// The rows of the `faces` table.
import type { Rect } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { FaceRegion } from '../../../shared/metadata.ts';
import { type Db, EACH } from '../../library/db.ts';
import { getPicture } from '../../library/listing.ts';
import { effectiveMetadataOf } from '../../library/metadata.ts';
import { carryOver, type Frame } from './geometry.ts';

export interface StoredFace extends Frame {
  id: number;
  photoId: number;
  seconds: number | null;
  rect: Rect;
  quality: number;
  drawn: number;
  removed: number;
  personId: number | null;
  decidedBy: 'user' | 'file' | null;
  rejected: number[];
}

export type NewFace = Pick<StoredFace, 'photoId' | 'rect' | keyof Frame> & Partial<Omit<StoredFace, 'id'>>;

/** A face's id is its photo's times this, plus its number there. So a photo's faces are a range of ids. */
export const IDS_A_PHOTO = 65_536;

export const photoIdOf = (faceId: number) => Math.floor(faceId / IDS_A_PHOTO);

/** SQL about a row of `faces`: the user has had a say in it. */
export const WAS_EDITED = "(decided_by = 'user' OR rejected != '[]')";

export const isKept = (face: StoredFace): boolean => face.decidedBy !== null || face.rejected.length > 0;

export const FACE_COLUMNS = `faces.id, faces.photo_id AS photoId, faces.picture_key AS pictureKey, faces.orientation, faces.aspect,
  faces.seconds, json_array(x, y, faces.width, faces.height) AS rect, quality, drawn, removed, person_id AS personId,
  decided_by AS decidedBy, rejected`;

/** For a query that selects `FACE_COLUMNS`. */
export function selectFaces<More = unknown>(db: Db, sql: string, ...params: (string | number)[]) {
  return db
    .all<{ rect: string; rejected: string }>(sql, ...params)
    .map((row) =>
      Object.assign(row, { rect: JSON.parse(row.rect), rejected: JSON.parse(row.rejected) }),
    ) as (StoredFace & More)[];
}

export const facesOf = (db: Db, photoId: number): StoredFace[] =>
  selectFaces(db, `SELECT ${FACE_COLUMNS} FROM faces WHERE photo_id = ?`, photoId);

/** Those that `isKept` is true of, without reading the many others. */
export function keptFacesOf(db: Db, photoIds: number[]): StoredFace[] {
  const sql = `SELECT ${FACE_COLUMNS} FROM faces WHERE photo_id IN ${EACH} AND (decided_by NOT NULL OR rejected != '[]')`;
  return selectFaces(db, sql, JSON.stringify(photoIds));
}

export function getFaces(db: Db, ids: number[]): StoredFace[] {
  const faces = selectFaces(db, `SELECT ${FACE_COLUMNS} FROM faces WHERE id IN ${EACH}`, JSON.stringify(ids));
  if (faces.length < new Set(ids).size) throw new TesseraError('not-found', 'That face is no longer in the library.');
  return faces;
}

export function addFace(db: Db, face: NewFace): number {
  const { photoId, pictureKey, orientation, aspect, rect } = face;
  const id = db.count('SELECT coalesce(max(id) + 1, ?) FROM faces WHERE photo_id = ?', photoId * IDS_A_PHOTO, photoId);
  db.run(
    'INSERT INTO faces VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?)',
    ...[photoId, id, pictureKey, orientation, aspect, face.seconds ?? null, ...rect],
    ...[face.quality ?? 0, face.drawn ?? 0, face.removed ?? 0, face.personId ?? null, face.decidedBy ?? null],
    JSON.stringify(face.rejected ?? []),
  );
  return id;
}

/** The picture that a photo shows now, and the faces that its file and sidecars name. */
export function frameOf(db: Db, photoId: number): (Frame & { regions: FaceRegion[] }) | undefined {
  const photo = getPicture(db, photoId);
  if (!photo) return undefined;
  const { orientation, faces } = effectiveMetadataOf(db, photoId);
  return {
    pictureKey: photo.key,
    orientation: orientation ?? 1,
    aspect: photo.width / photo.height,
    regions: faces ?? [],
  };
}

/** Where a face lies now. Its photo may have been turned or edited since its faces were last looked for. */
export const rectIn = (frame: Frame, face: Frame & Pick<StoredFace, 'rect' | 'seconds'>): Rect | undefined =>
  face.seconds === null ? carryOver(face.rect, face, frame) : face.rect;
