// A large library that has every kind of descriptor, and faces and positions.
import { encodeVector, PHRASE_SCALE } from '../../src/main/compute/embedding/vector.ts';
import { describers } from '../../src/main/engine/modules.ts';
import { readThumbnail } from '../../src/main/media/thumbnail.ts';
import { encodeFaces, FACES } from '../../src/main/modules/people/algorithm/descriptor.ts';
import { featureTree } from '../../src/main/modules/regions/algorithm/delta/featureTree.ts';
import { PRESETS } from '../../src/main/modules/regions/algorithm/delta/presets.ts';
import { kindOfPreset } from '../../src/main/modules/regions/describers.ts';
import type { PresetName } from '../../src/shared/contract/regions.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { cacheFolder } from './bench.ts';
import { largeLibrary, type Perturb } from './largeLibrary.ts';
import type { BenchLibrary } from './libraries.ts';
import { FACES_A_PHOTO, madeUpFaces } from './madeUpFaces.ts';
import { fingerprintsLike } from './newFingerprints.ts';
import { scatterPositions } from './positions.ts';

/** Of SigLIP's vectors. */
const WORDS_LENGTH = 768;
const PICTURES_FOR_PRESETS = 100;

const oneOf =
  (pool: Uint8Array[]): Perturb =>
  (_, random) =>
    pool[Math.floor(random() * pool.length)];

/** As many faces as photos, on every other photo. */
function someFaces(size: number, seed: number): Perturb {
  let [faces, photo]: [ReturnType<typeof madeUpFaces>['faces'] | undefined, number] = [undefined, -1];
  return () => {
    faces ??= madeUpFaces(size, seed).faces;
    return encodeFaces(++photo % FACES_A_PHOTO === 0 ? faces.slice(photo, photo + FACES_A_PHOTO) : []);
  };
}

/** A store's size does not depend on what its descriptors say, so most repeat. The numbers of duplicates and people do. */
async function everyKind(source: BenchLibrary, size: number, seed: number, presets: readonly PresetName[]) {
  const random = seededRandom(seed);
  const real = describers.flatMap(({ when, kinds }) => (when === 'first' || when === 'subject' ? kinds : []));
  const kinds: Record<string, Perturb> = Object.fromEntries(real.map((kind) => [kind, (bytes) => bytes]));
  const some = sample(source.photos, PICTURES_FOR_PRESETS, random);
  const pictures = await Promise.all(some.map(({ thumbnail }) => readThumbnail(thumbnail)));
  for (const preset of presets)
    kinds[kindOfPreset(preset)] = oneOf(pictures.map((pixels) => featureTree(pixels, PRESETS[preset])));
  const direction = () => Float32Array.from({ length: WORDS_LENGTH }, () => random() - 0.5);
  const words = oneOf(source.photos.map(() => encodeVector(direction(), PHRASE_SCALE)));
  return { ...kinds, ...(await fingerprintsLike(source, seed)), words, [FACES]: someFaces(size, seed) };
}

/** Returns its folder. Its faces are grouped, and its positions are still to be named. */
export async function fullLibrary(
  source: BenchLibrary,
  { size, seed, presets }: { size: number; seed: number; presets: readonly PresetName[] },
): Promise<string> {
  // With the words model among the shared ones, every other benchmark would wait for it.
  const modelsFolder = cacheFolder('models-with-words');
  const kinds = await everyKind(source, size, seed, presets);
  await using large = largeLibrary(source, { size, seed, kinds, thumbnails: true, modelsFolder });
  const { call } = large.engine;
  const from = { subject: undefined, words: process.env.TESSERA_WORDS_MODEL };
  for (const { model, state } of await call('models.list', {}))
    if (model !== 'faces' && state !== 'installed') await call('models.install', { model, from: from[model] });
  // With a first face the library takes in the others, although it has no model.
  if ((await call('people.list', {})).length === 0) {
    await call('faces.draw', { photoId: 2, rect: [0, 0, 0.5, 0.5] });
    await call('people.list', {});
  }
  scatterPositions(large.libraryFolder, seed);
  return large.libraryFolder;
}
