import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describers } from '../../src/main/engine/modules.ts';
import { indexingJobs } from '../../src/main/indexing/jobs.ts';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { median, medianMilliseconds, printTable } from '../common/figures.ts';
import { photoFilesIn } from '../common/photoFiles.ts';

export const about = 'Time to index and to show a photo of each format, as one worker does it';

const FILES_OF_EACH = 40;
/** Icons and photos are timed apart, since a median over both describes neither. */
const LARGE_MEGAPIXELS = 3;

async function time(path: string, scratch: string) {
  const read = () => indexingJobs(describers).readPhoto({ path, thumbnailsFolder: scratch });
  const render = () => indexingJobs(describers).renderPhoto({ path, outputPath: join(scratch, 'full') });
  const photo = await read().catch(() => undefined);
  if (!photo || photo.damaged) return [];
  const megapixels = (photo.width * photo.height) / 1e6;
  return {
    kind: `${photo.type}, ${megapixels >= LARGE_MEGAPIXELS ? 'large' : 'small'}`,
    megapixels,
    index: await medianMilliseconds([1, 2, 3], read),
    show: await medianMilliseconds([1], render),
  };
}

export async function run({ folder, seed }: Bench): Promise<void> {
  const random = seededRandom(seed);
  const paths = [...Map.groupBy(photoFilesIn(folder), typeOfName).values()].flatMap((ofType) =>
    sample(ofType, FILES_OF_EACH, random),
  );
  const scratch = cacheFolder('formats', process.pid);
  const times = [];
  for (const path of paths) times.push(await time(path, scratch));
  rmSync(scratch, { recursive: true, force: true });

  const rows = [...Map.groupBy(times.flat(), ({ kind }) => kind)].map(([kind, files]) => ({
    Format: kind,
    Files: files.length,
    Megapixels: median(files.map(({ megapixels }) => megapixels)),
    'Index, ms': median(files.map(({ index }) => index)),
    Fastest: Math.min(...files.map(({ index }) => index)),
    Slowest: Math.max(...files.map(({ index }) => index)),
    'Full size, ms': median(files.map(({ show }) => show)),
  }));
  printTable(
    'Medians for each format, without damaged files',
    rows.sort((a, b) => a.Format.localeCompare(b.Format)),
  );
}
