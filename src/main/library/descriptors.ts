import type { Db } from './db.ts';

const LAST_PHOTO_CHANGE = 'SELECT coalesce(max(sequence), 0) FROM photo_changes';
/** One buffer for all the rows, since making one for each takes longer than SQLite takes to find them. */
const JOINED_BYTES = `json_group_array(length(own.bytes)) AS lengths, CAST(coalesce(group_concat(own.bytes, ''), '') AS BLOB) AS joined`;

/** `bytes` last only for the call. */
type Take = (id: number, bytes: Uint8Array) => void;

/**
 * One kind of derived data, by picture key: the content hash, with the orientation where a sidecar changes it. A copy
 * or a move therefore needs nothing new, and an edited file can never be matched by what it used to show.
 */
export class DescriptorTable {
  readonly #db: Db;
  readonly #table: string;
  /** Every search runs it, so it is put together once. */
  readonly #positionSql: string;
  /** The views of what has this kind: each with an `id` and a `picture_key`. */
  readonly #owners: string[];

  /** Drops what another version of the code has stored under this kind. */
  constructor(db: Db, kind: string, version: number, ofMomentsToo = false) {
    const name = `${kind}_v${version}`;
    this.#db = db;
    this.#owners = ofMomentsToo ? ['visible_photos', 'visible_moments'] : ['visible_photos'];
    this.#table = `derived.${name}`;
    this.#positionSql = `SELECT (${LAST_PHOTO_CHANGE}) AS photos, (SELECT coalesce(max(sequence), 0) FROM ${this.#table}) AS descriptors`;
    if (tableNames(db).includes(name)) return;
    db.write([], () => {
      for (const other of tableNames(db)) {
        if (other !== name && other.replace(/_v\d+$/, '') === kind) db.connection.exec(`DROP TABLE derived.${other}`);
      }
      db.connection.exec(
        `CREATE TABLE IF NOT EXISTS ${this.#table} (sequence INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL)`,
      );
    });
  }

  get(key: string): Uint8Array | undefined {
    return this.#db.value(`SELECT bytes FROM ${this.#table} WHERE key = ?`, key);
  }

  put(key: string, bytes: Uint8Array): void {
    this.#db.run(`REPLACE INTO ${this.#table} (key, bytes) VALUES (?, ?)`, key, bytes);
  }

  delete(key: string): void {
    this.#db.run(`DELETE FROM ${this.#table} WHERE key = ?`, key);
  }

  clear(): void {
    this.#db.run(`DELETE FROM ${this.#table}`);
  }

  /** The photos' keys that begin with `prefix`, each with whether it has this descriptor. */
  coverage(prefix: string): [key: string, has: number][] {
    return JSON.parse(
      this.#db.value<string>(
        `SELECT json_group_array(json_array(picture_key, picture_key IN (SELECT key FROM ${this.#table}))) FROM visible_photos
         WHERE picture_key >= @prefix AND picture_key < @prefix || '~'`,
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
    const keys = this.#owners.map((view) => `(SELECT picture_key FROM ${view} WHERE id = photo_id)`);
    return this.#db.tuples(
      `SELECT photo_id, own.bytes FROM photo_changes LEFT JOIN ${this.#table} AS own ON own.key = coalesce(${keys}, NULL)
       WHERE photo_changes.sequence > ? AND photo_changes.sequence <= ?`,
      after,
      upTo,
    );
  }

  /** Each photo on show whose descriptor was stored in this range. */
  eachDescribed(after: number, upTo: number, take: Take): void {
    for (const view of this.#owners)
      this.#each('owner.id', `CROSS JOIN ${view} AS owner ON picture_key = own.key`, after, upTo, take);
  }

  /** Each descriptor that was stored in this range, by its sequence number. */
  eachStored(after: number, upTo: number, take: Take): void {
    this.#each('sequence', '', after, upTo, take);
  }

  /**
   * The photos on show whose keys lie in a range, and the sequence numbers of their descriptors. Both indexes are
   * read in order, which is five times faster than finding each descriptor's photos.
   */
  owners(fromKey: string, beforeKey: string): [photoIds: number[], sequences: number[]] {
    const owned = this.#owners.map(
      (
        view,
      ) => `SELECT owner.id, sequence FROM ${view} AS owner CROSS JOIN ${this.#table} AS own ON own.key = picture_key
        WHERE picture_key >= @fromKey AND picture_key < @beforeKey`,
    );
    const sql = `SELECT json_array(json_group_array(id), json_group_array(sequence)) FROM (${owned.join(' UNION ALL ')})`;
    return JSON.parse(this.#db.value(sql, { fromKey, beforeKey }) as string);
  }

  #each(id: string, join: string, after: number, upTo: number, take: Take): void {
    const [{ ids, lengths, joined }] = this.#db.all<{ ids: string; lengths: string; joined: Buffer }>(
      `SELECT json_group_array(${id}) AS ids, ${JOINED_BYTES} FROM ${this.#table} AS own ${join} WHERE sequence > ? AND sequence <= ?`,
      after,
      upTo,
    );
    const [found, sizes]: number[][] = [JSON.parse(ids), JSON.parse(lengths)];
    const { buffer } = joined;
    for (let row = 0, start = joined.byteOffset; row < found.length; start += sizes[row++]) {
      take(found[row], new Uint8Array(buffer, start, sizes[row]));
    }
    // Left to the collector, a large store's slices pile up, and the allocator keeps their memory for good.
    (buffer as ArrayBuffer).transfer(0);
  }

  /** The keys that lack this descriptor, among the photos whose last change lies in this range. */
  missing(after: number, upTo: number): string[] {
    return this.#owners.flatMap((view) =>
      this.#db.values<string>(
        `SELECT picture_key FROM photo_changes CROSS JOIN ${view} AS owner ON owner.id = photo_id
         WHERE sequence > ? AND sequence <= ? AND picture_key NOT IN (SELECT key FROM ${this.#table})`,
        after,
        upTo,
      ),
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

/** Release 0.1.0 called the column `hash`. Its values are keys as they stand. */
export function renameKeyColumns(db: Db): void {
  const outdated = () =>
    tableNames(db).filter((table) =>
      db.value("SELECT 1 FROM pragma_table_info(?, 'derived') WHERE name = 'hash'", table),
    );
  if (outdated().length === 0) return;
  db.write([], () => {
    for (const table of outdated()) db.connection.exec(`ALTER TABLE derived.${table} RENAME COLUMN hash TO key`);
  });
}

export function deleteDescriptorsOf(db: Db, key: string): void {
  for (const table of tableNames(db)) db.run(`DELETE FROM derived.${table} WHERE key = ?`, key);
}

export function deleteDescriptorsExcept(db: Db, wantedKeysSql: string): void {
  for (const table of tableNames(db)) db.run(`DELETE FROM derived.${table} WHERE key NOT IN (${wantedKeysSql})`);
}
