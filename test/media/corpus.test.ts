import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import { typeOfContent } from '../../src/main/media/fileType.ts';
import { readWithExifTool } from '../../src/main/media/metadata/exiftool.ts';
import { readSidecars } from '../../src/main/media/metadata/sidecars.ts';
import { metadataOf } from '../../src/main/media/metadata/tags.ts';
import { readPhoto } from '../../src/main/media/photo.ts';
import { withPhotoFile } from '../../src/main/media/photoFile.ts';
import { isVideoType } from '../../src/shared/contract/browse.ts';
import { captureTimeOf } from '../../src/shared/metadata.ts';
import { setUpFiles } from './card.ts';

const { folder: thumbnails, exiftool } = setUpFiles();
const corpus = process.env.TESSERA_PHOTOS && join(process.env.TESSERA_PHOTOS, 'formats');
const answers = (name: string): [string, any][] =>
  corpus ? Object.entries(JSON.parse(readFileSync(join(corpus, name), 'utf8'))) : [];

function typeOfFormat(format: string) {
  return typeOfName(`a.${/WEBP|JXL/.exec(format)?.[0] ?? format}`);
}

/** The answers leave out people, so ExifTool is asked. */
async function peopleIn(name: string) {
  const tags = ['RegionName', 'RegionPersonDisplayName', 'PersonInImage'];
  const found = await exiftool.readRaw(join(corpus!, name), { readArgs: tags.map((tag) => `-${tag}`) });
  return tags.flatMap((tag) => found[tag] ?? []).map((person) => `People/${person}`);
}

async function expectMetadata(name: string, metadata, expected) {
  expect(captureTimeOf(metadata)).toBe(expected.takenAt);
  expect(captureTimeOf(metadata) && metadata.offset).toBe(expected.offset);
  expect(metadata.rating).toBe(expected.rating);
  expectPlace(metadata, expected);
  // The answers list flat and nested keywords apart. A flat one that is a level of a nested one is not repeated.
  const nested = [...(expected.hierarchicalKeywords ?? []), ...(expected.digikamTags ?? [])].map((keyword) =>
    keyword.replaceAll('|', '/'),
  );
  nested.push(...(await peopleIn(name)));
  const flat = expected.keywords.filter((keyword) => !nested.some((path) => path.split('/').includes(keyword)));
  expect(metadata.keywords).toEqual([...new Set([...nested, ...flat])].sort());
}

function expectPlace({ gps }, expected) {
  expect(gps).toEqual(
    expected.gps && { lat: expect.closeTo(expected.gps.lat, 5), lon: expect.closeTo(expected.gps.lon, 5) },
  );
}

describe.skipIf(!corpus)('the files of real cameras and programs (set TESSERA_PHOTOS)', () => {
  const files = answers('expected.json');
  const isStub = ([, expected]: [string, any]) => /tests type and metadata only/.test(expected.note);
  const isVideo = ([name]: [string, any]) => name.startsWith('video/');

  test.each(files.filter((file) => !isStub(file) && !isVideo(file)))('%s', async (name, expected) => {
    const { type, width, height, damaged, metadata, pixels } = await readPhoto(join(corpus!, name), thumbnails);
    expect({ type, width, height, damaged }).toEqual({
      type: typeOfFormat(expected.format),
      width: expected.width,
      height: expected.height,
      damaged: /needs failOn none/.test(expected.note),
    });
    expect(pixels.rgb).toHaveLength(pixels.width * pixels.height * 3);
    expect(pixels.width / pixels.height).toBeCloseTo(width / height, 1);
    await expectMetadata(name, metadata, expected);
  });

  test.each(files.filter(isStub))('%s, which has no pixels', async (name, expected) => {
    const path = join(corpus!, name);
    expect(await withPhotoFile(path, typeOfContent)).toBe('raw');
    const tags = await readWithExifTool(path);
    expect(tags.orientation).toBe(expected.exifOrientation);
    await expectMetadata(name, metadataOf(tags), expected);
  });

  test('a RAW without its sensor data is marked damaged', async () => {
    expect(await readPhoto(join(corpus!, 'raw-stub/Panasonic.rw2'), thumbnails)).toMatchObject({ damaged: true });
  });

  test('videos are not photos', () => {
    expect(files.filter(isVideo).map(([name]) => typeOfName(name))).toSatisfy((types) => types.every(isVideoType));
  });

  test.each(answers('expected-sidecars.json'))('%s', async (name, expected) => {
    const [{ metadata }]: any[] = await readSidecars(name.replace(/\.\w+$/, ''), [join(corpus!, name)]);
    if (expected.format === 'XMP') return expectMetadata(name, metadata, expected);
    expect(Date.parse(`${metadata.takenAt}${metadata.offset}`)).toBe(Date.parse(expected.takenAtUtc));
    expectPlace(metadata, expected);
  });
});
