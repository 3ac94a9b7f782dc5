import { SIGN_BYTES } from '../../src/main/compute/embedding/segments.ts';
import { MOSAIC } from '../../src/main/modules/regions/describers.ts';
import type { FeatureSet, Rect } from '../../src/shared/contract/query.ts';
import { seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { medianMilliseconds, printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'Search by region in a large library, with and without regions by meaning (downloads the model)';
export const onlyByName = true;

const PERTURB: Record<string, Perturb> = {
  regions: (bytes, random, other) => bytes.map((own, at) => (at < SIGN_BYTES && random() < 0.3 ? other[at] : own)),
  [MOSAIC]: (bytes, random, other) => {
    const share = 0.3 + 0.4 * random();
    return bytes.map((own, at) => own + share * (other[at] - own));
  },
};

export async function run({ folder, seed, sizes, queries = 30 }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, 'learned');
  const random = seededRandom(seed);
  const boxes = Array.from({ length: queries }, () => ({
    source: { photoId: 1 + Math.floor(random() * Math.min(source.photos.length, ...sizes)) },
    region: { rect: [0.6 * random(), 0.6 * random(), 0.4, 0.4] as Rect },
  }));

  for (const size of sizes) {
    await using large = largeLibrary(source, { size, seed, kinds: PERTURB, thumbnails: true });
    const time = (anywhere: boolean, features: FeatureSet) =>
      medianMilliseconds(boxes, (box) =>
        large.engine.call('search.pattern', { query: { ...box, anywhere, features } }),
      );
    const rows = [];
    for (const anywhere of [false, true]) {
      rows.push({
        Search: anywhere ? 'Anywhere' : 'In place',
        'Colours alone, ms': await time(anywhere, 'classic'),
        'Colours and meaning, ms': await time(anywhere, 'learned'),
      });
    }
    printTable(`A box among ${size.toLocaleString('en')} photos`, rows);
  }
}
