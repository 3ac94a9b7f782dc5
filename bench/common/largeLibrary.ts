import { cpSync, existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Engine } from '../../src/main/engine/engine.ts';
import { describers } from '../../src/main/engine/modules.ts';
import { Derived } from '../../src/main/indexing/derived.ts';
import { describerOf } from '../../src/main/indexing/describer.ts';
import type { StoredFile } from '../../src/main/library/files.ts';
import { insertRoot } from '../../src/main/library/folders.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { type Content, savePhoto } from '../../src/main/library/photos.ts';
import { refreshTextIndex } from '../../src/main/library/textIndex.ts';
import { METADATA_VERSION } from '../../src/main/media/fileNames.ts';
import { type Random, seededRandom } from '../../src/shared/random.ts';
import { cacheFolder } from './bench.ts';
import { type BenchLibrary, openBenchEngine } from './libraries.ts';

/** Makes a new descriptor from a real one. `other` is another real photo's, to mix in. */
export type Perturb = (bytes: Uint8Array, random: Random, other: Uint8Array) => Uint8Array;

export interface LargeLibraryPlan {
  size: number;
  seed: number;
  /** The kinds of descriptor that it gets. For one that the source lacks, the real bytes are empty. */
  kinds: Record<string, Perturb>;
  /** Gives each made-up photo the thumbnail of the real one that it was made from. */
  thumbnails?: boolean;
  /** Starts as a copy of the source's library, which must be closed. Its photos keep their ids, files and metadata. */
  holdsSource?: boolean;
  /** In place of the one that the benchmarks share. */
  modelsFolder?: string;
}

const PHOTOS_PER_FOLDER = 250;
const YEARS_MS = 15 * 365 * 86_400_000;

function build(source: BenchLibrary, plan: LargeLibraryPlan, libraryFolder: string): void {
  if (plan.holdsSource) cpSync(source.libraryFolder, libraryFolder, { recursive: true });
  const [from, to] = [source.libraryFolder, libraryFolder].map((folder) => {
    const db = openDatabase(libraryPathsIn(folder));
    return { db, derived: new Derived(db, libraryPathsIn(folder), describers) };
  });
  // The whole library is one transaction, which is several times faster when it need not spill to disk.
  for (const schema of ['main', 'derived']) to.db.connection.pragma(`${schema}.cache_size = -3000000`);
  const random = seededRandom(plan.seed);
  const kinds = Object.entries(plan.kinds).map(([kind, perturb]) => ({
    perturb,
    table: to.derived.table(kind),
    real: source.photos.map(({ pictureKey }) => new Uint8Array(from.derived.table(kind).get(pictureKey) ?? [])),
  }));
  const contents = source.photos.map(({ pictureKey }) => from.derived.content(pictureKey) as Content);

  to.db.write(['photos'], () => {
    const folderId = insertRoot(to.db, join(libraryFolder, 'photos'));
    for (let index = to.db.value('SELECT count(*) FROM photos') as number; index < plan.size; index++) {
      const [own, other] = [index % source.photos.length, Math.floor(random() * source.photos.length)];
      const hash = Array.from({ length: 4 }, () =>
        Math.floor(random() * 2 ** 32)
          .toString(16)
          .padStart(8, '0'),
      ).join('');
      const roll = Math.floor(index / PHOTOS_PER_FOLDER);
      const modified =
        Date.UTC(2010, 0) +
        (YEARS_MS * (roll * PHOTOS_PER_FOLDER + (index % PHOTOS_PER_FOLDER) * random())) / plan.size;
      const file = {
        folderId,
        subpath: `roll ${roll}`,
        name: `IMG_${index}.jpg`,
        bytes: index,
        inode: index,
        born: 0,
        modified,
        foundAt: 0,
      };
      const metadata = { ...contents[own].metadata, takenAt: null };
      const keys = {
        hash,
        pictureKey: hash,
        pixelChecksum: index,
        codedChecksum: index,
        capturedAt: null,
        metadataVersion: METADATA_VERSION,
      };
      savePhoto(to.db, undefined, file as StoredFile, { ...contents[own], ...keys, metadata });
      for (const { table, real, perturb } of kinds)
        table.put(hash, index === own && real[own].length > 0 ? real[own] : perturb(real[own], random, real[other]));
      if (!plan.thumbnails && index !== own) continue;
      mkdirSync(dirname(to.derived.thumbnail(hash)), { recursive: true });
      linkSync(source.photos[own].thumbnail, to.derived.thumbnail(hash));
    }
    refreshTextIndex(to.db);
  });
  for (const { db } of [from, to]) db.connection.close();
}

/**
 * A library for timing, made by perturbing real descriptors. Its photos have ids from 1 to `size` and no files.
 * The first of them are the source's photos, unchanged and in order.
 */
export function largeLibrary(
  source: BenchLibrary,
  plan: LargeLibraryPlan,
): { engine: Engine; libraryFolder: string } & AsyncDisposable {
  const recipe = Object.entries(plan.kinds).map(([kind, perturb]) => [
    kind,
    describerOf(describers, kind).version,
    String(perturb),
  ]);
  const libraryFolder = cacheFolder('large', source.libraryFolder, plan, recipe, migrations.length);
  const finished = join(libraryFolder, 'finished');
  if (!existsSync(finished)) {
    console.error(`Making a library of ${plan.size.toLocaleString('en')} photos`);
    rmSync(libraryFolder, { recursive: true, force: true });
    build(source, plan, libraryFolder);
    writeFileSync(finished, '');
  }
  const engine = openBenchEngine(libraryFolder, plan.modelsFolder);
  return { engine, libraryFolder, [Symbol.asyncDispose]: () => engine.close() };
}
