import { relative } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import type { Filter } from '../../../src/shared/contract/browse.ts';
import { seededRandom } from '../../../src/shared/random.ts';
import { storedCard } from '../../media/card.ts';
import { rawFile } from '../../media/rawFiles.ts';
import type { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

type Library = ReturnType<typeof makeLibrary>;

/** Each group as `kind: name, name`, all sorted. */
export async function groupsIn(library: Library, filter: Filter = {}) {
  const lines: string[] = [];
  for (const { kind, ids } of (await library.call('duplicates.find', { filter })).groups) {
    const photos = await library.call('photos.details', { ids });
    lines.push(
      `${kind}: ${photos
        .map(({ path }) => relative(library.photos, path))
        .sort()
        .join(', ')}`,
    );
  }
  return lines.sort();
}

export async function writeSmaller(library: Library, from: string, to: string) {
  const original = sharp(library.at(from));
  writeFile(
    library.at(to),
    await original
      .resize(Math.round(0.6 * (await original.metadata()).width))
      .jpeg()
      .toBuffer(),
  );
}

/** A RAW and a JPEG of one picture. */
export async function writePair(library: Library, stem: string) {
  writeFile(library.at(`${stem}.dng`), await rawFile({ previews: [900] }));
  return writeFile(library.at(`${stem}.jpg`), await storedCard(1, 900, 600).jpeg().toBuffer());
}

export const xmpWith = (attributes: string) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description ${attributes}/></rdf:RDF></x:xmpmeta>`;

/** A drawing with the fine detail of a photo, which a reduction loses. */
export async function withGrain(image: Sharp, seed: number, levels = 12): Promise<Sharp> {
  const random = seededRandom(seed);
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const pixels = new Uint8ClampedArray(data);
  for (let at = 0; at < pixels.length; at += info.channels) {
    const grain = levels * (2 * random() - 1);
    for (let channel = 0; channel < 3; channel++) pixels[at + channel] += grain;
  }
  return sharp(pixels, { raw: info });
}
