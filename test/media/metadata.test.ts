import { afterEach, describe, expect, test, vi } from 'vitest';
import { cameraOf, momentOf } from '../../src/main/media/metadata/values.ts';
import { captureTimeOf, NO_METADATA } from '../../src/shared/metadata.ts';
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
    ...[
      '-SubSecTimeOriginal=05',
      '-XMP:Title=Harbour',
      '-EXIF:Artist=A. Painter',
      '-EXIF:Copyright=CC BY',
      '-XMP:Label=Red',
    ],
    ...['-GPS:GPSLatitude*=-33.5', '-GPS:GPSLongitude*=-70.25', '-XMP:Description=<b>Zoë</b> & 猫', '-XMP:Rating=4'],
    ...['-HierarchicalSubject=Places|Rome', '-XMP:Subject=Rome', '-XMP:Subject=Places', '-XMP:Subject=2024'],
  );
  expect((await read(path)).metadata).toEqual({
    orientation: 1,
    faces: null,
    dateSource: 'original',
    takenAt: '2024-06-01T14:03:00',
    milliseconds: 50,
    offset: '+05:45',
    title: 'Harbour',
    creator: 'A. Painter',
    copyright: 'CC BY',
    label: 'Red',
    camera: 'SONY ILCE-7M3',
    lens: 'FE 35mm F1.8',
    exposure: { seconds: 1 / 250, fNumber: 2.8, iso: 400, focalLength: 35 },
    gps: { lat: -33.5, lon: -70.25 },
    caption: '<b>Zoë</b> & 猫',
    rating: 4,
    favourite: null,
    picked: null,
    keywords: ['2024', 'Places/Rome'],
  });
});

test.each(['Grandpa with his first digital camera', 'Raw', 'Default'])('“%s” is no filler', async (text) => {
  expect(await metadataWith(`-EXIF:ImageDescription=${text}`)).toMatchObject({ caption: text });
});

test("a camera's filler says nothing", async () => {
  const filler = [
    '-EXIF:ImageDescription=OLYMPUS DIGITAL CAMERA  ',
    '-EXIF:LensModel=----',
    '-EXIF:FNumber=0',
    '-EXIF:Artist=  ',
    '-EXIF:Copyright=Copyright 2009',
    '-XMP:Title=KODAK Digital Still Camera',
  ];
  expect(await metadataWith(...filler, '-GPS:GPSLatitude*=0', '-GPS:GPSLongitude*=0')).toEqual({
    ...NO_METADATA,
    orientation: 1,
  });
});

test('a zero date gives way to the next, and the date of change is no capture time', async () => {
  const zero = '-EXIF:DateTimeOriginal#=0000:00:00 00:00:00';
  expect((await metadataWith(zero, '-EXIF:CreateDate=1965:03:04 05:06:07')).takenAt).toBe('1965-03-04T05:06:07');
  const changed = await metadataWith(zero, '-EXIF:ModifyDate=2020:01:01 00:00:00');
  expect([changed.takenAt, captureTimeOf(changed)]).toEqual(['2020-01-01T00:00:00', null]);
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

describe.each(['jpg', 'dng'])('in a %s file', (type) => {
  async function found(...assignments: string[]) {
    const bytes = type === 'dng' ? await rawFile({ previews: [450] }) : await card().jpeg().toBuffer();
    return (await read(await tag(save(`a.${type}`, bytes), ...assignments))).metadata;
  }

  test('XMP beats IPTC, which beats EXIF and Windows', async () => {
    const windows = ['-XPTitle=w', '-XPComment=w2', '-XPAuthor=w', '-EXIF:Copyright=w', '-XPKeywords=w'];
    const iptc = ['-ObjectName=i', '-Caption-Abstract=i2', '-By-line=i', '-CopyrightNotice=i'];
    const xmp = ['-XMP:Title=x', '-XMP:Description=x2', '-XMP:Creator=x', '-XMP:Rights=x'];
    const texts = (text: string) => ({ title: text, caption: `${text}2`, creator: text, copyright: text });
    expect(await found(...windows)).toMatchObject({ ...texts('w'), keywords: ['w'] });
    expect(await found(...windows, ...iptc)).toMatchObject(texts('i'));
    expect(await found(...windows, ...iptc, ...xmp)).toMatchObject(texts('x'));
  });

  test("Windows' comment is not hidden by its copies of the title", async () => {
    const copies = ['-XPTitle=Mill', '-XMP:Description=Mill', '-EXIF:ImageDescription=Mill'];
    expect(await found(...copies, '-XPComment=Picnic')).toMatchObject({ title: 'Mill', caption: 'Picnic' });
    expect(await found(...copies, '-Caption-Abstract=Older')).toMatchObject({ title: 'Mill', caption: 'Mill' });
  });

  test('each date gives way to a stronger', async () => {
    const weakestFirst = [
      ['-EXIF:ModifyDate', 'modified'],
      ['-EXIF:CreateDate', 'digitised'],
      ['-XMP-photoshop:DateCreated', 'created'],
      ['-XMP:DateTimeOriginal', 'original'],
      ['-EXIF:DateTimeOriginal', 'original'],
    ];
    const assignments: string[] = [];
    for (const [index, [name, dateSource]] of weakestFirst.entries()) {
      assignments.push(`${name}=200${index}:01:02 03:04:05`);
      expect(await found(...assignments)).toMatchObject({ takenAt: `200${index}-01-02T03:04:05`, dateSource });
    }
  });

  test('a day alone never replaces a time on that day', async () => {
    const timed = '-EXIF:CreateDate=2001:02:03 04:05:06';
    expect((await found(timed, '-IPTC:DateCreated=2001:02:03')).takenAt).toBe('2001-02-03T04:05:06');
    expect((await found(timed, '-IPTC:DateCreated=1965:02:03')).takenAt).toBe('1965-02-03T00:00:00');
  });
});

describe('keywords', () => {
  const long = `${'a'.repeat(63)}é and more`;

  test.each([
    ['joined', ['sea', 'old town'], ['sea,old town', 'sea; old town']],
    ['spoilt', ['Česká', '東京'], ['?eská', '??']],
    ['clipped', [long], [long]],
    ['joined and clipped', ['sea', 'b'.repeat(62)], [`sea,${'b'.repeat(60)}`]],
  ])('a %s copy in IPTC is dropped, and a keyword of its own is not', async (kind, inXmp, inIptc) => {
    const own = ['sea, at night', 'old', 'why?'];
    const bytes = await card().jpeg().toBuffer();
    const path = await tag(save('a.jpg', bytes), ...inXmp.map((text) => `-XMP:Subject=${text}`));
    const records = [...inIptc, ...own].map((text) => {
      const data = Buffer.from(text, kind === 'spoilt' ? 'latin1' : 'utf8').subarray(0, 64);
      return Buffer.concat([Buffer.of(0x1c, 2, 25, 0, data.length), data]);
    });
    await tag(path, `-IPTC<=${save('iptc.bin', Buffer.concat(records))}`);
    expect((await read(path)).metadata.keywords).toEqual([...inXmp, ...own].sort());
  });

  test("darktable's notes are not keywords", async () => {
    const nested = ['Birds|Wren', 'darktable|format|jpg'].map((text) => `-HierarchicalSubject=${text}`);
    const flat = ['Wren', 'format', 'jpg', 'darktable|changed'].map((text) => `-XMP:Subject=${text}`);
    expect((await metadataWith(...nested, ...flat)).keywords).toEqual(['Birds/Wren']);
  });

  test("ACDSee's fields", async () => {
    const categories =
      '<Categories><Category Assigned="0">Animals<Category Assigned="1">Deer &amp; elk</Category></Category><Category Assigned="1">AC/DC</Category></Categories>';
    const fields = [
      `Categories=${categories}`,
      'Keywords=Forest',
      'Keywords=Sky|Blue',
      'Rating=4',
      'Caption=Clearing',
      'Notes=At dawn',
      'Author=Me',
    ];
    expect(await metadataWith(...fields.map((field) => `-XMP-acdsee:${field}`))).toMatchObject({
      keywords: ['AC∕DC', 'Animals/Deer & elk', 'Forest', 'Sky/Blue'],
      rating: 4,
      title: 'Clearing',
      caption: 'At dawn',
      creator: 'Me',
    });
  });

  test('the names of faces are people, once each', async () => {
    const { keywords } = await metadataWith(
      '-XMP-mwg-rs:RegionInfo={RegionList=[{Name=One,Type=Face},{Name=Two},{Name=Rex,Type=Pet},{Type=Face},{Name=Five}]}',
      '-RegionInfoMP={Regions=[{PersonDisplayName=Three},{PersonDisplayName=One}]}',
      '-PersonInImage=Four',
      '-XMP:Subject=One',
      '-HierarchicalSubject=People|Family|Five',
    );
    expect(keywords).toEqual(['Family/Five', 'Four', 'One', 'Three', 'Two'].map((name) => `People/${name}`));
  });
});

test.each([
  [1, 1],
  [25, 2],
  [50, 3],
  [75, 4],
  [99, 5],
])("Windows' %i per cent are %i stars", async (percent, rating) => {
  expect((await metadataWith(`-XMP-microsoft:RatingPercent=${percent}`)).rating).toBe(rating);
});
