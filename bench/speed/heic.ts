import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pMap from 'p-map';
import { workerScript } from '../../src/main/engine/workerScript.ts';
import { Pool } from '../../src/main/workers/pool.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { originalsIn, writeCopies } from '../common/originals.ts';

export const about = 'HEIC to JPEG, against libheif’s heif-convert (give it phones’ HEICs)';
export const onlyByName = true;

const PHOTOS = 40;
const ROUNDS = 3;
const CORES = availableParallelism();

/** The workers have each converted a photo before the timing, since in the app they outlive many. */
async function timeConversions(paths: string[], scratch: string) {
  const perSecond = async (convert: (path: string, outputPath: string) => Promise<unknown>) => {
    const each = (path: string, index: number) => convert(path, join(scratch, `${index}.jpg`));
    return (1000 * paths.length) / (await millisecondsOf(() => pMap(paths, each, { concurrency: CORES })));
  };
  const baseline = await perSecond((...files) => promisify(execFile)('heif-convert', ['-q', '93', ...files]));
  const pool = new Pool({
    nodePath: process.execPath,
    script: workerScript,
    processes: CORES,
    jobsEach: 1,
    idleMs: 9000,
  });
  const render = (path: string, outputPath: string) => pool.run('renderPhoto', { path, outputPath });
  await Promise.all(paths.slice(0, CORES).map((path) => render(path, join(scratch, 'first.jpg'))));
  const rate = await perSecond(render).finally(() => pool.close());
  return { 'heif-convert, photos/s': baseline, 'Tessera, photos/s': rate, Ratio: rate / baseline };
}

export async function run({ folder, queries: count = PHOTOS }: Bench): Promise<void> {
  const originals = await originalsIn(folder, 'heic');
  if (originals.length === 0) throw new Error(`${folder} holds no HEIC of 8 megapixels or more.`);
  const scratch = cacheFolder('heic', process.pid);
  try {
    const paths = writeCopies(originals, count, join(scratch, 'photos'));
    const rounds = [];
    for (let round = 1; round <= ROUNDS; round++)
      rounds.push({ Round: round, ...(await timeConversions(paths, scratch)) });
    printTable(`${count} HEICs to full-size JPEGs on ${CORES} cores`, [
      ...rounds,
      { Round: 'Median', Ratio: median(rounds.map(({ Ratio }) => Ratio)) },
    ]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
