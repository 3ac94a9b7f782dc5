import { setImmediate as nextTurn } from 'node:timers/promises';
import { TesseraError } from '../../shared/errors.ts';
import type { DescriptorSink } from '../compute/store.ts';
import type { Db } from '../library/db.ts';
import type { LibraryPaths } from '../library/libraryPaths.ts';
import type { Pool } from '../workers/pool.ts';
import type { Derived } from './derived.ts';
import { describerOf } from './describer.ts';
import { follower } from './following.ts';
import type { Indexer } from './indexer.ts';
import type { Picture } from './pictures.ts';

interface Setup {
  db: Db;
  libraryPaths: LibraryPaths;
  derived: Derived;
  indexer: Indexer;
  workers: Pool;
}

/** How searches get at descriptors. */
export class DescriptorAccess {
  readonly #setup: Setup;

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  /**
   * Returns a function to call before each search. It gives the sink what has changed since its last call, which
   * is everything the first time, and returns the sink. The sink holds just the photos on show that have this kind.
   */
  follow<Sink extends DescriptorSink>(kind: string, sink: Sink): () => Promise<Sink> {
    const { db, derived } = this.#setup;
    const takeSlice = follower(() => derived.table(kind), sink);
    return async () => {
      while (!takeSlice()) {
        await nextTurn();
        if (!db.connection.open) throw new TesseraError('engine-stopped', 'Tessera is closing.');
      }
      return sink;
    };
  }

  /** The picture's descriptor, if it has been made. */
  stored(picture: Pick<Picture, 'key'>, kind: string): Uint8Array | undefined {
    return this.#setup.derived.table(kind).get(picture.key);
  }

  /** The picture's descriptor, made now if need be. */
  async of(picture: Picture, kind: string): Promise<Uint8Array> {
    const { db, derived, libraryPaths, workers } = this.#setup;
    const stored = this.stored(picture, kind);
    if (stored) return stored;
    await derived.turnThumbnail(workers, picture.key);
    const descriptors = await workers.run('describe', {
      kind,
      thumbnail: picture.thumbnail,
      modelsFolder: libraryPaths.models,
    });
    db.write([], () => derived.saveDescriptors(picture.key, descriptors));
    return descriptors[kind];
  }

  /** Answers once every photo has this kind, building what is missing ahead of other work, with progress. */
  complete(kind: string): Promise<void> {
    return this.#setup.indexer.complete(describerOf(this.#setup.derived.describers, kind));
  }

  /** Whether any picture has this kind. It loads nothing. */
  exists(kind: string): boolean {
    return this.#setup.derived.table(kind).position().descriptors > 0;
  }
}
