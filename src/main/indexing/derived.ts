import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Db } from '../library/db.ts';
import { DescriptorTable, deleteDescriptorsOf } from '../library/descriptors.ts';
import { readAgain } from '../library/files.ts';
import type { LibraryPaths } from '../library/libraryPaths.ts';
import { forgetMoments } from '../library/moments.ts';
import type { Content } from '../library/photos.ts';
import {
  METADATA_VERSION,
  pictureKeyOf,
  THUMBNAIL_VERSION,
  thumbnailPath,
  turnedPictureOf,
} from '../media/fileNames.ts';
import { changeBetween } from '../media/orientation.ts';
import { turned } from '../media/size.ts';
import type { Pool } from '../workers/pool.ts';
import { type Describer, type Descriptors, describerOf, isDue } from './describer.ts';
import { SUMMARY } from './identity/describer.ts';

export interface Decoded {
  hash: string;
  /** The key of its thumbnail and descriptors. */
  pictureKey: string;
  content: Content;
  /** Absent where they were stored already. */
  descriptors?: Descriptors;
}

interface DecodeOptions {
  orientation?: number;
  /** See `readPhoto`. */
  shortcuts?: boolean;
  /** The names of the describers of later stages that are to run too. */
  later?: string[];
}

/** All that is made from a file's content and can be made again: its description, thumbnail and descriptors. */
export class Derived {
  readonly describers: readonly Describer[];
  readonly #db: Db;
  readonly #libraryPaths: LibraryPaths;
  readonly #tables = new Map<string, DescriptorTable>();
  readonly #contents: DescriptorTable;
  readonly #turning = new Map<string, Promise<void>>();

  constructor(db: Db, libraryPaths: LibraryPaths, describers: readonly Describer[]) {
    this.describers = describers;
    this.#db = db;
    this.#libraryPaths = libraryPaths;
    this.#contents = new DescriptorTable(db, 'content', THUMBNAIL_VERSION + METADATA_VERSION);
  }

  table(kind: string): DescriptorTable {
    let table = this.#tables.get(kind);
    if (!table) {
      const { kinds, version } = describerOf(this.describers, kind);
      // Fingerprints tell files apart, which moments are not.
      table = new DescriptorTable(this.#db, kind, version, !kinds.includes(SUMMARY));
      // A table made inside a transaction is lost if that fails.
      if (!this.#db.connection.inTransaction) this.#tables.set(kind, table);
    }
    return table;
  }

  thumbnail(key: string): string {
    return thumbnailPath(this.#libraryPaths.thumbnails, key);
  }

  /** Undefined when the picture has to be decoded. */
  content(key: string): Content | undefined {
    const json = this.#contents.get(key);
    return json && existsSync(this.thumbnail(key)) ? JSON.parse(new TextDecoder().decode(json)) : undefined;
  }

  /** Decodes the file in a worker, unless its hash is known and was decoded before. */
  async decode(pool: Pool, path: string, knownHash: string | null, options: DecodeOptions = {}): Promise<Decoded> {
    const { orientation, shortcuts, later } = options;
    const stored = knownHash && this.content(pictureKeyOf(knownHash, orientation));
    if (knownHash && stored)
      return { hash: knownHash, pictureKey: pictureKeyOf(knownHash, orientation), content: stored };
    const { thumbnails: thumbnailsFolder, models: modelsFolder } = this.#libraryPaths;
    const input = { path, thumbnailsFolder, orientation, shortcuts, later: later && { names: later, modelsFolder } };
    const { hash, descriptors, ...content } = await pool.run('readPhoto', input);
    return { hash, pictureKey: pictureKeyOf(hash, orientation), content, descriptors };
  }

  /**
   * Makes a turned picture's missing thumbnail from that of its file, which is quick and needs no drive. Returns whether
   * the key has a thumbnail now.
   */
  async turnThumbnail(pool: Pool, key: string): Promise<boolean> {
    if (existsSync(this.thumbnail(key))) return true;
    const turning = this.#turning.get(key) ?? this.#turn(pool, key).finally(() => this.#turning.delete(key));
    this.#turning.set(key, turning);
    // A damaged thumbnail is left to the reading of the original.
    await turning.catch(() => {});
    return existsSync(this.thumbnail(key));
  }

  async #turn(pool: Pool, key: string): Promise<void> {
    const picture = turnedPictureOf(key);
    if (!picture || this.#libraryPaths.readOnly) return;
    const content = this.content(picture.hash);
    const turn = changeBetween(content?.metadata.orientation ?? 1, picture.orientation);
    await pool.run('turnThumbnail', { from: this.thumbnail(picture.hash), to: this.thumbnail(key), turn });
    if (content) this.#contents.put(key, Buffer.from(JSON.stringify({ ...content, ...turned(content, turn) })));
  }

  save({ pictureKey, content, descriptors }: Decoded): void {
    if (!descriptors) return;
    if (this.#isOutdated(pictureKey, content, descriptors[SUMMARY])) deleteDescriptorsOf(this.#db, pictureKey);
    this.#contents.put(pictureKey, Buffer.from(JSON.stringify(content)));
    // A model may have been removed meanwhile, along with all that it had made.
    const isWanted = ([kind]: [string, unknown]) =>
      isDue(describerOf(this.describers, kind), this.#libraryPaths.models);
    this.saveDescriptors(pictureKey, Object.fromEntries(Object.entries(descriptors).filter(isWanted)));
  }

  /**
   * A decoder that has been mended gives other pixels, which outdates all that was made from the old ones. A thumbnail
   * that this version has only made in another way does not.
   */
  #isOutdated(key: string, { codedChecksum }: Content, summary: Uint8Array): boolean {
    const stored = this.table(SUMMARY).get(key);
    if (!stored || Buffer.compare(stored, summary) === 0) return false;
    return codedChecksum === undefined || this.content(key)?.codedChecksum !== codedChecksum;
  }

  /** Has the picture's files read and decoded again, which replaces its thumbnail. A moment's video is looked through again. */
  decodeAgain(key: string): void {
    this.#contents.delete(key);
    if (forgetMoments(this.#db, key)) this.#db.bump('moments');
    if (readAgain(this.#db, [key])) this.#db.bump('files');
  }

  saveDescriptors(key: string, descriptors: Descriptors): void {
    for (const [kind, bytes] of Object.entries(descriptors)) this.table(kind).put(key, bytes);
  }

  /** The thumbnails on disk, a folder at a time, so that no step holds up a call. */
  async *thumbnailFolders(): AsyncGenerator<{ prefix: string; keys: Set<string> }> {
    const existing = new Set(await readdir(this.#libraryPaths.thumbnails).catch(() => []));
    for (let byte = 0; byte < 256; byte++) {
      const prefix = byte.toString(16).padStart(2, '0');
      const names = existing.has(prefix)
        ? await readdir(join(this.#libraryPaths.thumbnails, prefix)).catch(() => [])
        : [];
      yield { prefix, keys: new Set(names.map((name) => basename(name, '.jpg'))) };
    }
  }

  /** The picture keys of photos whose thumbnail is missing or was made by another version. */
  async incomplete(signal: AbortSignal): Promise<string[]> {
    const incomplete: string[] = [];
    for await (const { prefix, keys } of this.thumbnailFolders()) {
      signal.throwIfAborted();
      for (const [key, isCurrent] of this.#contents.coverage(prefix))
        if (!isCurrent || !keys.has(key)) incomplete.push(key);
    }
    return incomplete;
  }
}
