// What the derived database holds of faces: their vectors, and how far matching and grouping have got.
import type { Db } from '../../library/db.ts';
import type { Position } from '../../library/descriptors.ts';
import type { EngineContext } from '../context.ts';
import { facesDescriber } from './describer.ts';
import { IDS_A_PHOTO } from './faces.ts';

interface Progress extends Position {
  /** The revision of `people` that grouping has seen. */
  grouped: number;
}

/** SQL that joins a row of `faces` to its vector, if it has one. */
export const JOIN_VECTOR =
  'LEFT JOIN derived.face_vectors AS vectors ON vectors.id = faces.id AND vectors.picture_key = faces.picture_key';

/** Makes no table, so a library without faces stays as it is. */
export const hasVectors = (db: Db): boolean =>
  Boolean(
    db.value("SELECT 1 FROM derived.sqlite_schema WHERE name = 'face_vectors'") &&
      db.value('SELECT 1 FROM derived.face_vectors'),
  );

/** By it, matching finds the face again in a version that is cropped or mirrored. */
export function copyVector(db: Db, fromId: number, toId: number): void {
  if (!hasVectors(db)) return;
  const sql =
    'INSERT OR IGNORE INTO derived.face_vectors SELECT ?, picture_key, vector FROM derived.face_vectors WHERE id = ?';
  db.run(sql, toId, fromId);
}

class DerivedFaces {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
    db.connection.exec(`
      CREATE TABLE IF NOT EXISTS derived.face_vectors (id INTEGER PRIMARY KEY, picture_key TEXT NOT NULL, vector BLOB NOT NULL);
      CREATE TABLE IF NOT EXISTS derived.face_progress (version INTEGER PRIMARY KEY, photos INTEGER, descriptors INTEGER, grouped INTEGER)`);
  }

  get progress(): Progress {
    const sql = 'SELECT photos, descriptors, grouped FROM derived.face_progress WHERE version = ?';
    return this.#db.get(sql, facesDescriber.version) ?? { photos: 0, descriptors: 0, grouped: -1 };
  }

  advance(change: Partial<Progress>): void {
    this.#db.run('REPLACE INTO derived.face_progress VALUES (@version, @photos, @descriptors, @grouped)', {
      ...this.progress,
      ...change,
      version: facesDescriber.version,
    });
  }

  vectorOf(face: { id: number; pictureKey: string }): Uint8Array | undefined {
    const sql = 'SELECT vector FROM derived.face_vectors WHERE id = ? AND picture_key = ?';
    return this.#db.value(sql, face.id, face.pictureKey);
  }

  /** Returns whether that changed anything. */
  setVector(id: number, pictureKey: string, vector: Uint8Array | undefined): boolean {
    if (!vector) return this.#db.run('DELETE FROM derived.face_vectors WHERE id = ?', id) > 0;
    const sql = `INSERT INTO derived.face_vectors VALUES (@id, @pictureKey, @vector) ON CONFLICT DO UPDATE
      SET picture_key = @pictureKey, vector = @vector WHERE picture_key != @pictureKey OR vector != @vector`;
    return this.#db.run(sql, { id, pictureKey, vector }) > 0;
  }

  deleteVectorsOf(photoId: number): void {
    const sql = 'DELETE FROM derived.face_vectors WHERE id >= ? AND id < ?';
    this.#db.run(sql, photoId * IDS_A_PHOTO, (photoId + 1) * IDS_A_PHOTO);
  }

  clear(): void {
    this.#db.connection.exec('DELETE FROM derived.face_vectors; DELETE FROM derived.face_progress');
  }
}

const make = ({ db }: EngineContext) => new DerivedFaces(db);

/** The first call makes tables, so it must not be within a transaction. */
export const derivedFacesOf = (context: EngineContext) => context.shared(make);
