import type { Bench } from '../common/bench.ts';
import { forgetDuplicates } from '../common/forgetDuplicates.ts';
import { largeLibrary } from '../common/largeLibrary.ts';
import { fingerprintsLike } from '../common/newFingerprints.ts';
import { plantCopies, printScores } from './copies.ts';

export const about = 'The photos of `copies`, in libraries that are filled up to `--sizes`';
export const onlyByName = true;

export async function run(bench: Bench): Promise<void> {
  const { seed, sizes } = bench;
  const planted = await plantCopies(bench);
  await planted.engine.close();
  // A blend that is made from a photo can be a true copy of it, so these sources are not scored.
  const source = { ...planted, photos: planted.uncopied };
  const scored = new Set(planted.photos.map(({ id }) => id));
  for (const { id } of source.photos) scored.delete(id);
  for (const size of sizes) {
    const kinds = await fingerprintsLike(source, seed);
    await using library = largeLibrary(source, { size, seed, kinds, thumbnails: true, holdsSource: true });
    forgetDuplicates(library.libraryFolder);
    const { groups } = await library.engine.call('duplicates.find', {});
    console.log(`\nAmong ${size.toLocaleString('en')} photos`);
    printScores(
      planted,
      groups.filter(({ ids }) => ids.some((id) => scored.has(id))),
    );
  }
}
