import { monitorEventLoopDelay } from 'node:perf_hooks';
import { fingerprintOf } from '../../src/main/compute/fingerprint/fingerprint.ts';
import { readThumbnail } from '../../src/main/media/thumbnail.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { medianMilliseconds, millisecondsOf, printTable } from '../common/figures.ts';
import { forgetDuplicates } from '../common/forgetDuplicates.ts';
import { largeLibrary } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { fingerprintsLike } from '../common/newFingerprints.ts';

export const about = 'Finding all duplicates in a large library: at first, and again after a group is settled';

const LARGEST = 100_000;

export async function run({ folder, seed, sizes }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder);
  const photos = sample(source.photos, 100, seededRandom(seed));
  const thumbnails = await Promise.all(photos.map(({ thumbnail }) => readThumbnail(thumbnail)));
  printTable('Fingerprint', [{ 'ms a photo': await medianMilliseconds(thumbnails, fingerprintOf) }]);

  const rows = [];
  for (const size of sizes.filter((each) => each <= LARGEST)) {
    const kinds = await fingerprintsLike(source, seed);
    await using library = largeLibrary(source, { size, seed, kinds, thumbnails: true });
    forgetDuplicates(library.libraryFolder);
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
