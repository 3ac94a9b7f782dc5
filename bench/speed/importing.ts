import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { openBenchEngine } from '../common/libraries.ts';
import { photoFilesIn } from '../common/photoFiles.ts';

export const about = 'a card imported and verified, against `cp -r` and `sync` (give it camera originals)';

const FILES = 600;
const ROUNDS = 3;

/** Each copy ends in its own number, so that none is left out as a duplicate. Returns the card's size. */
function writeCard(originals: string[], count: number, card: string): number {
  mkdirSync(join(card, 'DCIM'), { recursive: true });
  let total = 0;
  for (let copy = 0; copy < count; copy++) {
    const original = originals[copy % originals.length];
    const bytes = Buffer.concat([readFileSync(original), Buffer.from(String(copy).padEnd(copy))]);
    writeFileSync(join(card, 'DCIM', `IMG_${copy}${extname(original)}`), bytes);
    total += bytes.length;
  }
  return total;
}

/** A card is never in the system's cache. GNU `dd` can take a file out of it; elsewhere both contenders have it cached. */
function settle(card: string): void {
  execFileSync('sync');
  if (process.platform !== 'linux') return;
  execFileSync('find', [card, '-type', 'f', '-exec', 'dd', 'if={}', 'iflag=nocache', 'count=0', 'status=none', ';']);
}

function copyAndSync(card: string, to: string): void {
  execFileSync('cp', ['-r', card, to]);
  execFileSync('sync');
}

/** From an empty library to the last verified file. Starting the workers and reading the dates are included. */
async function millisecondsToImport(card: string, to: string, libraryFolder: string, count: number): Promise<number> {
  const engine = openBenchEngine(libraryFolder);
  try {
    return await millisecondsOf(async () => {
      const { imported } = await engine.call('ingest.run', { source: card, to });
      if (imported !== count) throw new Error(`Only ${imported} of ${count} files were imported.`);
      execFileSync('sync');
    });
  } finally {
    await engine.close();
  }
}

export async function run({ folder, seed, queries: count = FILES }: Bench): Promise<void> {
  const originals = photoFilesIn(folder);
  if (originals.length === 0) throw new Error(`${folder} holds no photos.`);
  const scratch = cacheFolder('importing', process.pid);
  const [card, to] = [join(scratch, 'card'), join(scratch, 'copy')];
  try {
    const bytes = writeCard(sample(originals, count, seededRandom(seed)), count, card);
    async function megabytesPerSecond(time: () => Promise<number>): Promise<number> {
      rmSync(to, { recursive: true, force: true });
      settle(card);
      return bytes / 1000 / (await time());
    }
    const rounds = [];
    for (let round = 1; round <= ROUNDS; round++) {
      const limit = await megabytesPerSecond(() => millisecondsOf(() => copyAndSync(card, to)));
      const rate = await megabytesPerSecond(() =>
        millisecondsToImport(card, to, join(scratch, `library-${round}`), count),
      );
      rounds.push({ Round: round, 'cp and sync, MB/s': limit, 'Tessera, MB/s': rate, Ratio: rate / limit });
    }
    printTable(`Importing ${count} files, ${(bytes / 1e9).toFixed(1)} GB`, [
      ...rounds,
      { Round: 'Median', Ratio: median(rounds.map(({ Ratio }) => Ratio)) },
    ]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
