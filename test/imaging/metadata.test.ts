import { afterEach, expect, test, vi } from 'vitest';
import { cameraOf, momentOf } from '../../src/main/imaging/metadata/values.ts';
import { NO_METADATA } from '../../src/shared/metadata.ts';
import { card, setUpFiles } from './card.ts';
import { rawFile } from './rawFiles.ts';

const { save, tag, read } = setUpFiles();
afterEach(() => vi.unstubAllEnvs());

async function metadataWith(...assignments: string[]) {
  return (await read(await tag(save('a.jpg', await card().jpeg().toBuffer()), ...assignments))).metadata;
}

test.each(['jpeg', 'png', 'webp', 'tiff', 'avif', 'dng'] as const)('every field is read from %s', async (type) => {
  const path = save(
    `a.${type}`,
    type === 'dng' ? await rawFile({ previews: [900] }) : await card().toFormat(type).toBuffer(),
  );
  await tag(
    path,
    ...[
      '-EXIF:DateTimeOriginal=2024:06:01 14:03:00',
      '-OffsetTimeOriginal=+05:45',
      '-EXIF:Make=SONY',
      '-EXIF:Model=ILCE-7M3',
    ],
    ...[
      '-EXIF:LensModel=FE 35mm F1.8',
      '-EXIF:ExposureTime=1/250',
      '-EXIF:FNumber=2.8',
      '-EXIF:ISO=400',
      '-EXIF:FocalLength=35',
    ],
    ...['-GPS:GPSLatitude*=-33.5', '-GPS:GPSLongitude*=-70.25', '-XMP:Description=<b>Zoë</b> & 猫', '-XMP:Rating=4'],
    ...['-HierarchicalSubject=Places|Rome', '-XMP:Subject=Rome', '-XMP:Subject=Places', '-XMP:Subject=2024'],
  );
  expect((await read(path)).metadata).toEqual({
    ...NO_METADATA,
    orientation: 1,
    dateSource: 'original',
    takenAt: '2024-06-01T14:03:00',
    offset: '+05:45',
    camera: 'SONY ILCE-7M3',
    lens: 'FE 35mm F1.8',
    exposure: { seconds: 1 / 250, fNumber: 2.8, iso: 400, focalLength: 35 },
    gps: { lat: -33.5, lon: -70.25 },
    caption: '<b>Zoë</b> & 猫',
    rating: 4,
    favourite: null,
    keywords: ['2024', 'Places/Rome'],
  });
});

test("a camera's filler says nothing", async () => {
  const filler = ['-EXIF:ImageDescription=OLYMPUS DIGITAL CAMERA  ', '-EXIF:LensModel=----', '-EXIF:FNumber=0'];
  expect(await metadataWith(...filler, '-GPS:GPSLatitude*=0', '-GPS:GPSLongitude*=0')).toEqual({
    ...NO_METADATA,
    orientation: 1,
  });
});

test('a zero date gives way to the next, but never to the date of change', async () => {
  const zero = '-EXIF:DateTimeOriginal#=0000:00:00 00:00:00';
  expect((await metadataWith(zero, '-EXIF:CreateDate=1965:03:04 05:06:07')).takenAt).toBe('1965-03-04T05:06:07');
  expect((await metadataWith(zero, '-EXIF:ModifyDate=2020:01:01 00:00:00')).takenAt).toBeNull();
});

test.each(['Pacific/Kiritimati', 'America/Los_Angeles'])('23:04 stays 23:04 in %s', async (zone) => {
  vi.stubEnv('TZ', zone);
  expect(await metadataWith('-EXIF:DateTimeOriginal=2024:03:09 23:04:00')).toMatchObject({
    takenAt: '2024-03-09T23:04:00',
    offset: null,
  });
  // Los Angeles had no such hour.
  expect(momentOf('2024:03:10 02:30:00')?.takenAt).toBe('2024-03-10T02:30:00');
});

test.each([
  ['2024-06-01T14:03:07.25-03:30', '2024-06-01T14:03:07', '-03:30'],
  ['2024-06-01T14:03Z', '2024-06-01T14:03:00', '+00:00'],
  ['20240601 140307+0200', '2024-06-01T14:03:07', '+02:00'],
  ['2024:06:01 24:03:07\0', '2024-06-01T00:03:07', null],
  ['1923', '1923-01-01T00:00:00', null],
])('%j is a date', (text, takenAt, offset) => {
  expect(momentOf(text)).toMatchObject({ takenAt, offset });
});

test.each([
  '',
  '    :  :     :  :  ',
  '2023:02:30 10:00:00',
  '2023:13:01 10:00:00',
  '2023:01:01 10:61:00',
  '1696573800',
  '2023:1:2 10:00:00',
])('%j is no date', (text) => expect(momentOf(text)).toBeUndefined());

test.each(['Latin', 'UTF8'])('IPTC in %s, with no stated character set', async (charset) => {
  const found = await metadataWith(
    '-charset',
    `iptc=${charset}`,
    '-IPTC:Keywords=Café',
    '-IPTC:Keywords=AC/DC',
    '-Caption-Abstract=Für Zoë',
  );
  expect(found).toMatchObject({ keywords: ['AC∕DC', 'Café'], caption: 'Für Zoë' });
});

test("Windows' tags, and a caption in EXIF", async () => {
  const found = await metadataWith('-XPKeywords=猫; dog', '-EXIF:Rating=2', '-EXIF:ImageDescription=Für Zoë');
  expect(found).toMatchObject({ keywords: ['dog', '猫'], rating: 2, caption: 'Für Zoë' });
});

test.each([
  ['NIKON CORPORATION', 'NIKON D90', 'NIKON D90'],
  ['OLYMPUS IMAGING CORP.  ', 'E-M5', 'OLYMPUS E-M5'],
  ['EASTMAN KODAK COMPANY', 'KODAK CX7530', 'KODAK CX7530'],
  [undefined, 'X100', 'X100'],
])('%s and %s name the camera %s', (make, model, camera) => {
  expect(cameraOf(make, model)).toBe(camera);
});
