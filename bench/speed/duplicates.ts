import { monitorEventLoopDelay } from 'node:perf_hooks';
import { fingerprintOf } from '../../src/main/compute/fingerprint/fingerprint.ts';
import type { Pixels } from '../../src/main/compute/pixels.ts';
import { resample } from '../../src/main/compute/resample.ts';
import { MINIATURE, SUMMARY } from '../../src/main/indexing/identity/describer.ts';
import { DescriptorTable } from '../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { readThumbnail } from '../../src/main/media/thumbnail.ts';
import { CLOSE_LOOKS } from '../../src/main/modules/duplicates/closeLooks.ts';
import type { Rect } from '../../src/shared/contract/query.ts';
import { type Random, sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { medianMilliseconds, millisecondsOf, printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { type BenchLibrary, indexedLibrary } from '../common/libraries.ts';

export const about = 'Finding all duplicates in a large library: at first, and again after a group is settled';

export const LARGEST = 100_000;
const COPY_SHARE = 0.05;
const SOURCES = 1500;
const SIZE = { width: 96, height: 72 };

function partOf(picture: Pixels, least: number, random: Random): Pixels {
  const [width, height] = [least + (1 - least) * random(), least + (1 - least) * random()];
  const rect: Rect = [(1 - width) * random(), (1 - height) * random(), width, height];
  return resample(picture, SIZE, rect);
}

/**
 * Perturbed fingerprints would all be copies of their sources. These are of new pictures: a double exposure of two
 * crops, or now and then a copy of the one before, a third of them trimmed.
 */
function newFingerprints(sources: Pixels[]): Record<string, Perturb> {
  let picture = sources[0];
  let fingerprint = fingerprintOf(picture);
  return {
    [SUMMARY](_, random) {
      if (random() < COPY_SHARE) picture = partOf(picture, random() < 1 / 3 ? 0.92 : 1, random);
      else {
        const [first, second] = [0, 1].map(() => partOf(sources[Math.floor(random() * sources.length)], 0.5, random));
        picture = { ...SIZE, rgb: first.rgb.map((level, at) => (level + second.rgb[at]) >> 1) };
      }
      fingerprint = fingerprintOf(picture);
      return fingerprint.summary;
    },
    [MINIATURE]: () => fingerprint.miniature,
  };
}

export async function fingerprintsLike(source: BenchLibrary, seed: number): Promise<Record<string, Perturb>> {
  const sources: Pixels[] = [];
  for (const { thumbnail } of sample(source.photos, SOURCES, seededRandom(seed)))
    sources.push(resample(await readThumbnail(thumbnail), { width: 160, height: 160 }));
  return newFingerprints(sources);
}

/** An earlier run has stored them, and a table of another version replaces theirs. */
function forgetCloseLooks(libraryFolder: string): void {
  const db = openDatabase(libraryPathsIn(libraryFolder));
  new DescriptorTable(db, CLOSE_LOOKS, 0);
  db.connection.close();
}

export async function run({ folder, seed, sizes }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder);
  const photos = sample(source.photos, 100, seededRandom(seed));
  const thumbnails = await Promise.all(photos.map(({ thumbnail }) => readThumbnail(thumbnail)));
  printTable('Fingerprint', [{ 'ms a photo': await medianMilliseconds(thumbnails, fingerprintOf) }]);

  const rows = [];
  for (const size of sizes.filter((each) => each <= LARGEST)) {
    const kinds = await fingerprintsLike(source, seed);
    await using library = largeLibrary(source, { size, seed, kinds, thumbnails: true });
    forgetCloseLooks(library.libraryFolder);
    const { call } = library.engine;
    const delays = monitorEventLoopDelay();
    delays.enable();
    const { groups, ms } = await call('duplicates.find', {});
    delays.disable();
    await call('duplicates.keepAll', { ids: groups[0]?.ids ?? [] });
    const again = await millisecondsOf(() => call('duplicates.find', {}));
    await call('history.undo', {});
    rows.push({
      photos: size,
      groups: groups.length,
      'first, ms': ms,
      'longest wait of another call, ms': delays.max / 1e6,
      'again, ms': again,
    });
  }
  printTable('All duplicates', rows);
}
