import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import type { FeatureSet } from '../../src/shared/contract/query.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { runTessera } from '../common/commands.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { indexFully, openBenchEngine } from '../common/libraries.ts';
import { photoFilesIn } from '../common/photoFiles.ts';

export const about =
  'JPEGs indexed per second, with and without the model, against sharp only decoding them (give it camera originals; downloads the model unless --features classic)';

const PHOTOS = 400;
const ROUNDS = 3;
const FEATURES: FeatureSet[] = ['classic', 'learned'];

/** An open engine whose workers load the TypeScript source, or the built `tessera index` from launch to exit. */
type Way = 'engine' | 'command';

/** Each copy ends in its own number, after the picture, so that the engine cannot reuse work by hash. */
function writeCopies(originals: string[], count: number, folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (let copy = 0; copy < count; copy++) {
    const bytes = Buffer.concat([readFileSync(originals[copy % originals.length]), Buffer.from(`${copy}`)]);
    // Flushed, or the system would be writing these out during the first round.
    writeFileSync(join(folder, `${copy}.jpg`), bytes, { flush: true });
  }
}

function secondsToDecode(folder: string): number {
  const env = { ...process.env, UV_THREADPOOL_SIZE: String(2 * availableParallelism()) };
  return Number(
    execFileSync(process.execPath, [join(import.meta.dirname, '../common/decodeLimit.ts'), folder], { env }),
  );
}

/** From adding the folder to an empty library until all is stored. Starting the workers is included. */
async function secondsToIndex(folder: string, libraryFolder: string, count: number, features: FeatureSet, way: Way) {
  const engine = openBenchEngine(libraryFolder);
  try {
    // The library is still empty: this only installs the model.
    await indexFully(engine, features);
    const milliseconds = await millisecondsOf(async () => {
      if (way === 'command') return void runTessera(libraryFolder, ['index', folder, '--features', features]);
      await engine.call('folders.add', { path: folder });
      await indexFully(engine, features);
    });
    const { ids } = await engine.call('photos.layout', {});
    if (ids.length !== count) throw new Error(`Only ${ids.length} of ${count} photos were indexed.`);
    return milliseconds / 1000;
  } finally {
    await engine.close();
  }
}

export async function run({ folder, seed, features: only, queries: count = PHOTOS }: Bench): Promise<void> {
  const jpegs = photoFilesIn(folder).filter((path) => typeOfName(path) === 'jpeg');
  if (jpegs.length === 0) throw new Error(`${folder} holds no JPEGs.`);
  const scratch = cacheFolder('indexing', process.pid);
  const copies = join(scratch, 'photos');
  try {
    writeCopies(sample(jpegs, count, seededRandom(seed)), count, copies);
    const rows = [];
    for (const features of only ? [only] : FEATURES) {
      const rounds: Record<string, number>[] = [];
      for (let round = 1; round <= ROUNDS; round++) {
        const limit = count / secondsToDecode(copies);
        const rateBy = async (way: Way) =>
          count / (await secondsToIndex(copies, join(scratch, `${features}-${round}-${way}`), count, features, way));
        const [engine, command] = [await rateBy('engine'), await rateBy('command')];
        rounds.push({
          ...{ Round: round, 'sharp, photos/s': limit },
          ...{ 'Engine, photos/s': engine, 'Engine to sharp': engine / limit },
          ...{ 'Command, photos/s': command, 'Command to sharp': command / limit },
        });
      }
      const ratios = (['Engine to sharp', 'Command to sharp'] as const).map((name) => [
        name,
        median(rounds.map((row) => row[name])),
      ]);
      const middle = { Round: 'Median', ...Object.fromEntries(ratios) };
      rows.push(...[...rounds, middle].map((row) => ({ Features: features, ...row })));
    }
    printTable(`Indexing ${count} JPEGs on ${availableParallelism()} cores`, rows);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
