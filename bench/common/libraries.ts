import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { type Engine, openEngine } from '../../src/main/engine/engine.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import type { PhotoDetails } from '../../src/shared/contract/browse.ts';
import { type Bench, cacheFolder } from './bench.ts';

export interface LabelledPhoto extends PhotoDetails {
  label: string;
}

export interface BenchLibrary extends AsyncDisposable {
  engine: Engine;
  libraryFolder: string;
  /** In the order of their paths, so that a seed always picks the same ones. */
  photos: LabelledPhoto[];
}

/** By default, the benchmarks' libraries share one folder of models. */
export function openBenchEngine(
  libraryFolder: string,
  models = process.env.TESSERA_BENCH_MODELS ?? cacheFolder('models'),
): Engine {
  for (const folder of [models, libraryFolder]) mkdirSync(folder, { recursive: true });
  if (!existsSync(libraryPathsIn(libraryFolder).models))
    symlinkSync(models, libraryPathsIn(libraryFolder).models, 'junction');
  return openEngine({ libraryFolder, mode: 'once' });
}

/** Asking for learned features is the agreement to download their model. */
export async function indexFully(engine: Engine, features: Bench['features']): Promise<void> {
  if (features === 'learned') {
    const isInstalled = (await engine.call('models.list', {})).some(
      ({ model, state }) => model === 'subject' && state === 'installed',
    );
    if (!isInstalled) await engine.call('models.install', {});
  }
  await engine.call('index.run', { features: features === 'learned' ? 'learned' : 'classic' });
}

/** The folders, indexed. The library is kept for the next run, which only brings it up to date. */
export async function indexedLibrary(folders: string | string[], features?: Bench['features']): Promise<BenchLibrary> {
  const paths = [folders].flat();
  const libraryFolder = cacheFolder('library', paths, features === 'learned');
  const engine = openBenchEngine(libraryFolder);
  for (const path of paths) await engine.call('folders.add', { path });
  await indexFully(engine, features);
  const { ids } = await engine.call('photos.layout', {});
  const photos = (await engine.call('photos.details', { ids }))
    .map((photo) => ({ ...photo, label: photo.folder.subpath }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  return { engine, libraryFolder, photos, [Symbol.asyncDispose]: () => engine.close() };
}
