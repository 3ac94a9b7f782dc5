import type { Db } from './db.ts';

/**
 * One kind of derived data, by content hash. A copy or a move therefore needs nothing new, and an edited file
 * can never be matched by what it used to show.
 */
export class DescriptorTable {
  readonly #db: Db;
  readonly #table: string;

  /** Drops what another version of the code has stored under this kind. */
  constructor(db: Db, kind: string, version: number) {
    const name = `${kind}_v${version}`;
    this.#db = db;
    this.#table = `derived.${name}`;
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
        `SELECT json_group_array(json_array(hash, hash IN (SELECT hash FROM ${this.#table}))) FROM visible_photos
         WHERE hash >= @prefix AND hash < @prefix || '~'`,
        { prefix },
      ) ?? '[]',
    );
  }

  /** Where the library stands now, to ask later what has changed since. */
  position(): Position {
    return {
      photos: this.#db.count('SELECT max(sequence) FROM photo_changes'),
      descriptors: this.#db.count(`SELECT max(sequence) FROM ${this.#table}`),
    };
  }

  /** Each photo that has changed, or been described, with its descriptor. Null means that it has none or has left. */
  *changesSince(since: Position): Generator<[photoId: number, bytes: Uint8Array | null]> {
    if (since.photos > 0) {
      yield* this.#db.tuples<[number, Uint8Array | null]>(
        `SELECT photo_id, own.bytes FROM photo_changes LEFT JOIN visible_photos AS photos ON photos.id = photo_id
           LEFT JOIN ${this.#table} AS own USING (hash) WHERE photo_changes.sequence > ?`,
        since.photos,
      );
    }
    yield* this.#db.tuples<[number, Uint8Array]>(
      `SELECT photos.id, own.bytes FROM ${this.#table} AS own CROSS JOIN visible_photos AS photos USING (hash) WHERE sequence > ?`,
      since.photos > 0 ? since.descriptors : 0,
    );
  }

  /** The hashes that lack this descriptor, among the photos whose last change lies in this range. */
  missing(after: number, upTo: number): string[] {
    return this.#db.values(
      `SELECT hash FROM photo_changes CROSS JOIN visible_photos AS photos ON photos.id = photo_id
       WHERE sequence > ? AND sequence <= ? AND hash NOT IN (SELECT hash FROM ${this.#table})`,
      after,
      upTo,
    );
  }
}

export interface Position {
  photos: number;
  descriptors: number;
}

function tableNames(db: Db): string[] {
  return db.values("SELECT name FROM derived.sqlite_schema WHERE type = 'table' AND name GLOB '*_v[0-9]*'");
}

export function deleteDescriptorsExcept(db: Db, wantedHashesSql: string): void {
  for (const table of tableNames(db)) db.run(`DELETE FROM derived.${table} WHERE hash NOT IN (${wantedHashesSql})`);
}
