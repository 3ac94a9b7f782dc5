import type { Engine } from '../../src/main/engine/engine.ts';
import { CHANNELS, PLANES_BYTES, SIDE } from '../../src/main/modules/regions/algorithm/mosaic/mosaic.ts';
import { kindOfPreset, LAYOUT, MOSAIC } from '../../src/main/modules/regions/describers.ts';
import { type PresetName, presets } from '../../src/shared/contract/regions.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { medianMilliseconds, printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { importCrops, libraryWithPatterns, patternQuery, scoreCrops, scorePatterns } from '../common/regions.ts';

export const about =
  'Multi-level filtering against the exhaustive scan; pattern and sub-image search in a large library';

const PATTERNS = 100;

/** Turned over and partly another photo's, so that it is no copy of the real one. */
export const perturbMosaic: Perturb = (bytes, random, other) => {
  const flip = [SIDE - 1, SIDE * (SIDE - 1), SIDE * SIDE - 1][Math.floor(random() * 3)];
  const share = 0.1 + 0.2 * random();
  const casts = Array.from({ length: CHANNELS }, () => 12 * (random() - 0.5));
  const mosaic = new Uint8ClampedArray(bytes);
  for (let at = 0; at < PLANES_BYTES; at++) {
    mosaic[at] = (1 - share) * bytes[at ^ flip] + share * other[at] + casts[Math.floor(at / SIDE ** 2)];
  }
  return new Uint8Array(mosaic.buffer);
};

const perturbTree: Perturb = (bytes, random, other) => {
  const share = 0.5 * random();
  return new Uint8Array(
    Uint8ClampedArray.from(bytes, (own, at) => (1 - share) * own + share * other[at] + 8 * (random() - 0.5)).buffer,
  );
};

async function timeFiltering(engine: Engine, preset: PresetName | undefined, ids: number[]) {
  const answers = [new Map<number, string>(), new Map<number, string>()];
  const time = (exhaustive: boolean) =>
    medianMilliseconds(ids, async (photoId) => {
      const { matches } = await engine.call('search.layout', {
        query: { source: { photoId }, preset },
        top: 100,
        exhaustive,
      });
      answers[Number(exhaustive)].set(photoId, JSON.stringify(matches));
    });
  const [exhaustive, filtered] = [await time(true), await time(false)];
  return {
    Preset: preset ?? '(default)',
    'Exhaustive, ms': exhaustive,
    'Filtered, ms': filtered,
    'Times faster': exhaustive / filtered,
    'Same results': ids.every((id) => answers[0].get(id) === answers[1].get(id)) ? 'yes' : 'NO',
  };
}

export async function run(bench: Bench): Promise<void> {
  const { seed, sizes, queries = 30 } = bench;
  await using source = await libraryWithPatterns({ ...bench, features: undefined }, PATTERNS);
  for (const preset of presets) {
    await source.engine.call('search.layout', { query: { source: { photoId: source.photos[0].id }, preset } });
  }
  // A large library starts with the real photos, in order.
  const largeId = new Map(source.photos.map(({ id }, index) => [id, index + 1]));
  const inLarge = (id: number) => largeId.get(id) as number;
  // A perturbed photo has the thumbnail of the real one, and so does contain its crops.
  const realOf = (id: number) => 1 + ((id - 1) % source.photos.length);
  const originals = source.originals.map((photo) => ({ ...photo, id: inLarge(photo.id) }));
  const patterns = source.patterns.map((pattern) => ({ ...pattern, ids: pattern.ids.map(inLarge) }));
  const examples = sample(originals, queries, seededRandom(seed)).map(({ id }) => id);

  for (const size of sizes) {
    const trees = Object.fromEntries([LAYOUT, ...presets.map(kindOfPreset)].map((kind) => [kind, perturbTree]));
    await using large = largeLibrary(source, {
      size,
      seed,
      kinds: { ...trees, [MOSAIC]: perturbMosaic },
      thumbnails: true,
    });
    const { engine } = large;
    const filtering = [];
    for (const preset of [undefined, ...presets]) filtering.push(await timeFiltering(engine, preset, examples));
    printTable(`Layout search for the nearest 100 of ${size.toLocaleString('en')} photos`, filtering);

    const crops = await importCrops(engine, originals, queries, seed);
    const timePatterns = (anywhere: boolean) =>
      medianMilliseconds(patterns.slice(0, queries), (pattern) =>
        engine.call('search.pattern', { query: { ...patternQuery(pattern), anywhere } }),
      );
    const { inPlace, recall } = await scorePatterns(engine, patterns, {});
    printTable(`Search by region among ${size.toLocaleString('en')} photos`, [
      { Search: 'Pattern in place', 'Median ms': await timePatterns(false), Measure: 'First', Score: inPlace },
      { Search: 'Pattern anywhere', 'Median ms': await timePatterns(true), Measure: 'Recall@10', Score: recall },
      {
        Search: 'Sub-image',
        'Median ms': await medianMilliseconds(crops, ({ source }) =>
          engine.call('search.subimage', { query: { source } }),
        ),
        Measure: 'Source first',
        Score: (await scoreCrops(engine, crops, {}, {}, realOf)).first,
      },
    ]);
  }
}
