import type { Db } from './db.ts';

const LAST_PHOTO_CHANGE = 'SELECT coalesce(max(sequence), 0) FROM photo_changes';
/** One buffer for all the rows, since making one for each takes longer than SQLite takes to find them. */
const JOINED_BYTES = `json_group_array(length(own.bytes)) AS lengths, CAST(coalesce(group_concat(own.bytes, ''), '') AS BLOB) AS joined`;

type Take = (key: number, bytes: Uint8Array) => void;

/**
 * One kind of derived data, by picture key: the content hash, with the orientation where a sidecar changes it. A copy or a move therefore needs nothing new, and an edited file
 * can never be matched by what it used to show.
 */
export class DescriptorTable {
  readonly #db: Db;
  readonly #table: string;
  /** Every search runs it, so it is put together once. */
  readonly #positionSql: string;

  /** Drops what another version of the code has stored under this kind. */
  constructor(db: Db, kind: string, version: number) {
    const name = `${kind}_v${version}`;
    this.#db = db;
    this.#table = `derived.${name}`;
    this.#positionSql = `SELECT (${LAST_PHOTO_CHANGE}) AS photos, (SELECT coalesce(max(sequence), 0) FROM ${this.#table}) AS descriptors`;
    if (tableNames(db).includes(name)) return;
    db.write([], () => {
      for (const other of tableNames(db)) {
        if (other !== name && other.replace(/_v\d+$/, '') === kind) db.connection.exec(`DROP TABLE derived.${other}`);
      }
      db.connection.exec(
        `CREATE TABLE IF NOT EXISTS ${this.#table} (sequence INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL)`,
      );
    });
  }

  get(hash: string): Uint8Array | undefined {
    return this.#db.value(`SELECT bytes FROM ${this.#table} WHERE hash = ?`, hash);
  }

  put(hash: string, bytes: Uint8Array): void {
    this.#db.run(`REPLACE INTO ${this.#table} (hash, bytes) VALUES (?, ?)`, hash, bytes);
  }

  delete(hash: string): void {
    this.#db.run(`DELETE FROM ${this.#table} WHERE hash = ?`, hash);
  }

  /** The photos' hashes that begin with `prefix`, each with whether it has this descriptor. */
  coverage(prefix: string): [hash: string, has: number][] {
    return JSON.parse(
      this.#db.value<string>(
        `SELECT json_group_array(json_array(picture, picture IN (SELECT hash FROM ${this.#table}))) FROM visible_photos
         WHERE picture >= @prefix AND picture < @prefix || '~'`,
        { prefix },
      ) ?? '[]',
    );
  }

  /** Where the library stands now, to ask later what has changed since. */
  position(): Position {
    return this.#db.get(this.#positionSql) as Position;
  }

  /** Each photo whose last change lies in this range, with its descriptor. Null means that it has none, or has left. */
  changedPhotos(after: number, upTo: number): Iterable<[photoId: number, bytes: Uint8Array | null]> {
    return this.#db.tuples(
      `SELECT photo_id, own.bytes FROM photo_changes LEFT JOIN visible_photos AS photos ON photos.id = photo_id
         LEFT JOIN ${this.#table} AS own ON own.hash = picture WHERE photo_changes.sequence > ? AND photo_changes.sequence <= ?`,
      after,
      upTo,
    );
  }

  /** Each photo on show whose descriptor was stored in this range. */
  eachDescribed(after: number, upTo: number, take: Take): void {
    this.#each('photos.id', 'CROSS JOIN visible_photos AS photos ON picture = own.hash', after, upTo, take);
  }

  /** Each descriptor that was stored in this range, by its sequence number. */
  eachStored(after: number, upTo: number, take: Take): void {
    this.#each('sequence', '', after, upTo, take);
  }

  /**
   * The photos on show whose hashes lie in a range, and the sequence numbers of their descriptors. Both indexes are
   * read in order, which is five times faster than finding each descriptor's photos.
   */
  owners(fromHash: string, beforeHash: string): [photoIds: number[], sequences: number[]] {
    return JSON.parse(
      this.#db.value(
        `SELECT json_array(json_group_array(photos.id), json_group_array(sequence))
         FROM visible_photos AS photos CROSS JOIN ${this.#table} AS own ON own.hash = picture WHERE picture >= ? AND picture < ?`,
        fromHash,
        beforeHash,
      ) as string,
    );
  }

  #each(key: string, join: string, after: number, upTo: number, take: Take): void {
    const [{ keys, lengths, joined }] = this.#db.all<{ keys: string; lengths: string; joined: Buffer }>(
      `SELECT json_group_array(${key}) AS keys, ${JOINED_BYTES} FROM ${this.#table} AS own ${join} WHERE sequence > ? AND sequence <= ?`,
      after,
      upTo,
    );
    const [found, sizes]: number[][] = [JSON.parse(keys), JSON.parse(lengths)];
    const { buffer } = joined;
    for (let row = 0, start = joined.byteOffset; row < found.length; start += sizes[row++]) {
      take(found[row], new Uint8Array(buffer, start, sizes[row]));
    }
  }

  /** The hashes that lack this descriptor, among the photos whose last change lies in this range. */
  missing(after: number, upTo: number): string[] {
    return this.#db.values(
      `SELECT picture FROM photo_changes CROSS JOIN visible_photos AS photos ON photos.id = photo_id
       WHERE sequence > ? AND sequence <= ? AND picture NOT IN (SELECT hash FROM ${this.#table})`,
      after,
      upTo,
    );
  }
}

export interface Position {
  photos: number;
  descriptors: number;
}

export function lastPhotoChange(db: Db): number {
  return db.count(LAST_PHOTO_CHANGE);
}

function tableNames(db: Db): string[] {
  return db.values("SELECT name FROM derived.sqlite_schema WHERE type = 'table' AND name GLOB '*_v[0-9]*'");
}

export function deleteDescriptorsOf(db: Db, picture: string): void {
  for (const table of tableNames(db)) db.run(`DELETE FROM derived.${table} WHERE hash = ?`, picture);
}

export function deleteDescriptorsExcept(db: Db, wantedHashesSql: string): void {
  for (const table of tableNames(db)) db.run(`DELETE FROM derived.${table} WHERE hash NOT IN (${wantedHashesSql})`);
}
