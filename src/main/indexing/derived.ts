import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { THUMBNAIL_VERSION, thumbnailPath } from '../imaging/fileNames.ts';
import type { Db } from '../library/db.ts';
import { DescriptorTable } from '../library/descriptors.ts';
import type { Content } from '../library/photos.ts';
import type { Places } from '../library/places.ts';
import type { Descriptors } from './describer.ts';
import { describerOf } from './describers/index.ts';

/** All that is made from a file's content and can be made again: its description, thumbnail and descriptors. */
export class Derived {
  readonly #db: Db;
  readonly #places: Places;
  readonly #tables = new Map<string, DescriptorTable>();
  readonly #contents: DescriptorTable;

  constructor(db: Db, places: Places) {
    this.#db = db;
    this.#places = places;
    this.#contents = new DescriptorTable(db, 'content', THUMBNAIL_VERSION);
  }

  table(kind: string): DescriptorTable {
    let table = this.#tables.get(kind);
    if (!table) {
      table = new DescriptorTable(this.#db, kind, describerOf(kind).version);
      // A table made inside a transaction is lost if that fails.
      if (!this.#db.connection.inTransaction) this.#tables.set(kind, table);
    }
    return table;
  }

  thumbnail(hash: string): string {
    return thumbnailPath(this.#places.thumbnails, hash);
  }

  /** Undefined when a file with this hash has to be decoded. */
  content(hash: string): Content | undefined {
    const json = this.#contents.get(hash);
    return json && existsSync(this.thumbnail(hash)) ? JSON.parse(new TextDecoder().decode(json)) : undefined;
  }

  saveContent(hash: string, content: Content): void {
    this.#contents.put(hash, Buffer.from(JSON.stringify(content)));
  }

  saveDescriptors(hash: string, descriptors: Descriptors): void {
    for (const [kind, bytes] of Object.entries(descriptors)) this.table(kind).put(hash, bytes);
  }

  /** Every thumbnail on disk, by hash. */
  thumbnails(): Map<string, string> {
    const { thumbnails } = this.#places;
    const names = existsSync(thumbnails) ? readdirSync(thumbnails, { recursive: true, encoding: 'utf8' }) : [];
    return new Map(
      names.filter((name) => name.endsWith('.jpg')).map((name) => [basename(name, '.jpg'), join(thumbnails, name)]),
    );
  }

  /** Those of `hashes` whose thumbnail is missing or was made by another version. */
  incomplete(hashes: string[]): string[] {
    const [described, drawn] = [new Set(this.#contents.hashes()), this.thumbnails()];
    return hashes.filter((hash) => !described.has(hash) || !drawn.has(hash));
  }
}
