import { join } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import { resolveMetadata } from '../../../shared/metadata.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import type { Db } from '../../library/db.ts';
import {
  countPending,
  getFile,
  hasPending,
  markRead,
  markUnreadable,
  markVanished,
  type StoredFile,
  waitingFiles,
} from '../../library/files.ts';
import { type Content, markGone, savePhoto } from '../../library/photos.ts';
import type { Places } from '../../library/places.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { Derived } from '../derived.ts';
import type { Descriptors } from '../describer.ts';
import { sidecarNames } from '../scanning/readDirectory.ts';
import type { Pool } from '../workers/pool.ts';
import { type Stage, stopsEverything, type Task } from './stage.ts';

export interface StageSetup {
  db: Db;
  places: Places;
  derived: Derived;
  pool: Pool;
}

/** Few, so that a file which has just arrived is soon among them. */
const FETCHED_AT_ONCE = 16;

/** The first stage: each waiting file becomes a photo, or a problem. */
export class ReadingStage implements Stage {
  readonly name = 'photos';
  readonly label = 'Indexing photos';
  readonly #setup: StageSetup;
  readonly #underWay = new Set<number>();
  #fetched: StoredFile[] = [];

  constructor(setup: StageSetup) {
    this.#setup = setup;
  }

  remaining(): number {
    return countPending(this.#setup.db);
  }

  isDone(): boolean {
    return !hasPending(this.#setup.db);
  }

  reset(): void {
    this.#underWay.clear();
    this.#fetched = [];
  }

  next(): Task | undefined {
    if (this.#fetched.length === 0) {
      const files = waitingFiles(this.#setup.db, FETCHED_AT_ONCE + this.#underWay.size);
      this.#fetched = files.filter(({ id }) => !this.#underWay.has(id));
    }
    const file = this.#fetched.shift();
    if (!file) return undefined;
    this.#underWay.add(file.id);
    return async () => {
      const record = await this.#read(file).catch((error) => this.#failure(error));
      return () => {
        this.#underWay.delete(file.id);
        // A scan may have found the file changed meanwhile, or its sidecars.
        const current = getFile(this.#setup.db, file.id);
        if (current?.state !== 'waiting' || current.sidecars !== file.sidecars || pathOf(current) !== pathOf(file))
          return;
        record(current);
        for (const counter of ['files', 'photos'] as const) this.#setup.db.bump(counter);
      };
    };
  }

  async #decode(file: StoredFile): Promise<{ hash: string; content: Content; descriptors?: Descriptors }> {
    const { derived, pool, places } = this.#setup;
    const content = file.hash && derived.content(file.hash);
    if (file.hash && content) return { hash: file.hash, content };
    const input = { path: pathOf(file), thumbnailsFolder: places.thumbnails };
    const { hash, descriptors, ...decoded } = await pool.run('readPhoto', input);
    return { hash, content: decoded, descriptors };
  }

  async #read(file: StoredFile): Promise<(current: StoredFile) => void> {
    const { db, derived, pool } = this.#setup;
    const { hash, content, descriptors } = await this.#decode(file);
    const paths = sidecarNames(file).map((name) => join(file.root, file.subpath, name));
    const readings = paths.length > 0 ? await pool.run('readSidecars', { photoName: file.name, paths }) : [];
    const sidecars = readings.flatMap((reading) => ('metadata' in reading ? [reading.metadata] : []));
    const metadata = resolveMetadata(content.metadata, sidecars, file.name);
    return (current) => {
      if (descriptors) {
        derived.saveContent(hash, content);
        derived.saveDescriptors(hash, descriptors);
      }
      markRead(db, current.id, hash, savePhoto(db, current, hash, { ...content, metadata }));
      if (metadata.keywords.length > 0 || metadata.rating) db.bump('marks');
    };
  }

  #failure(error: unknown): (current: StoredFile) => void {
    if (stopsEverything(error)) throw error;
    const { db } = this.#setup;
    return (current) => {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return markVanished(db, current.id);
      markUnreadable(db, current.id, reasonFor(error));
      // A file that is only locked or forbidden for now keeps its photo on show.
      if (error instanceof TesseraError && current.photoId) markGone(db, current.photoId);
    };
  }
}
