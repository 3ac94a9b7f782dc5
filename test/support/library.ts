// A real engine on a temporary library, for one test.
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Engine, type EngineOptions, openEngine } from '../../src/main/engine/engine.ts';
import type { Filter } from '../../src/shared/contract/browse.ts';
import { writePhoto } from './pictures.ts';
import { borrowWorker, endSpareWorkers } from './spareWorkers.ts';

/** For a library that several tests share: call `dispose` in `afterAll`. */
export function makeLibrary(options: Partial<EngineOptions> = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'tessera-')));
  const [photos, libraryFolder, trashFolder] = ['photos', 'library', 'trash'].map((name) => join(base, name));
  for (const folder of [photos, trashFolder]) mkdirSync(folder);
  const trash = async (path: string) => renameSync(path, join(trashFolder, basename(path)));
  // Starting a second worker takes longer than a few small pictures do.
  const open = (more = {}) =>
    openEngine({ libraryFolder, mode: 'once', trash, processors: 1, getWorker: borrowWorker, ...options, ...more });

  const library = {
    base,
    photos,
    libraryFolder,
    trashFolder,
    engine: open(),
    call: ((name, input) => library.engine.call(name, input)) as Engine['call'],
    /** The path of a file in the folder of photos. */
    at: (name: string) => join(photos, name),
    write: (name: string, drawing?: Parameters<typeof writePhoto>[1]) => writePhoto(join(photos, name), drawing),
    /** Adds the folder of photos, and brings the library up to date. */
    async index(features?: 'classic' | 'learned') {
      if ((await library.call('folders.list', {})).length === 0) await library.call('folders.add', { path: photos });
      return library.call('index.run', { features });
    },
    async id(name: string) {
      const [id] = await library.call('photos.find', { paths: [join(photos, name)] });
      if (!id) throw new Error(`${name} is not in the library`);
      return id;
    },
    /** Every photo's details, by its path from the folder of photos. */
    async list(filter: Filter = {}) {
      const { ids } = await library.call('photos.layout', { filter });
      const details = await library.call('photos.details', { ids });
      return Object.fromEntries(details.map((photo) => [relative(photos, photo.path), photo]));
    },
    names: async (filter: Filter = {}) => Object.keys(await library.list(filter)).sort(),
    /** Closes the engine, runs `meanwhile`, and opens it again. */
    async reopen(meanwhile?: () => unknown, more: Partial<EngineOptions> = {}) {
      await library.engine.close();
      await endSpareWorkers();
      await meanwhile?.();
      library.engine = open(more);
    },
    async dispose() {
      await library.engine.close();
      rmSync(base, { recursive: true, force: true });
    },
  };
  return library;
}

export type TestLibrary = ReturnType<typeof makeLibrary>;

/** A library that is closed and deleted when the test ends. */
export function temporaryLibrary(options: Partial<EngineOptions> = {}) {
  const library = makeLibrary(options);
  onTestFinished(() => library.dispose());
  return library;
}
