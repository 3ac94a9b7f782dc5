// Fingerprints for a large library.
import { fingerprintOf } from '../../src/main/compute/fingerprint/fingerprint.ts';
import type { Pixels } from '../../src/main/compute/pixels.ts';
import { resample } from '../../src/main/compute/resample.ts';
import { MINIATURE, SUMMARY } from '../../src/main/indexing/identity/describer.ts';
import { readThumbnail } from '../../src/main/media/thumbnail.ts';
import type { Rect } from '../../src/shared/contract/query.ts';
import { type Random, sample, seededRandom } from '../../src/shared/random.ts';
import type { Perturb } from './largeLibrary.ts';
import type { BenchLibrary } from './libraries.ts';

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

export async function fingerprintsLike(
  source: Pick<BenchLibrary, 'photos'>,
  seed: number,
): Promise<Record<string, Perturb>> {
  const sources: Pixels[] = [];
  for (const { thumbnail } of sample(source.photos, SOURCES, seededRandom(seed)))
    sources.push(resample(await readThumbnail(thumbnail), { width: 160, height: 160 }));
  return newFingerprints(sources);
}
