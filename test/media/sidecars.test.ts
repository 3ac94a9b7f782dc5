import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Node } from '@xmldom/xmldom';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openXmpSidecar, readSidecars } from '../../src/main/media/metadata/sidecars.ts';
import { XmpDocument } from '../../src/main/media/metadata/xmpDocument.ts';
import { NO_METADATA, resolveMetadata } from '../../src/shared/metadata.ts';
import { setUpFiles } from './card.ts';
import { packet, subjects } from './packets.ts';

const { folder, save } = setUpFiles();
afterEach(() => {
  vi.unstubAllEnvs();
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
});

async function resolved(inFile, paths: string[], name = 'a.jpg') {
  const readings = await readSidecars(name, paths);
  return resolveMetadata(
    inFile,
    readings.flatMap((reading) => ('metadata' in reading ? [reading.metadata] : [])),
    name,
  );
}
const takeout = (time: string, rest = {}) =>
  JSON.stringify({ photoTakenTime: { timestamp: `${Date.parse(time) / 1000}` }, ...rest });

describe('reading', () => {
  test('later sidecars win, and a rating of 0 is not silence', async () => {
    const weak = save('a.xmp', packet('xap:Rating="5" xap:CreateDate="2001-02-03T04:05"', subjects('old')));
    const strong = save('a.jpg.xmp', `\uFEFF${packet('xap:Rating="0"', subjects('new'))}`);
    expect(await resolved(NO_METADATA, [weak, strong])).toMatchObject({
      rating: 0,
      keywords: ['new'],
      takenAt: '2001-02-03T04:05:00',
    });
    expect(await resolved(NO_METADATA, [weak, save('silent.xmp', packet(''))])).toMatchObject({
      rating: 5,
      keywords: ['old'],
    });
  });

  test('a JSON that is not about a photo says nothing', async () => {
    const path = save('a.json', '{"description": "An album"}');
    expect(await readSidecars('a.jpg', [path])).toEqual([{ path, metadata: NO_METADATA }]);
  });

  test('one that cannot be read gives its cause, and costs the others nothing', async () => {
    mkdirSync(join(folder, 'folder.xmp'));
    truncateSync(save('huge.xmp', ''), 65 << 20);
    const causes = {
      [save('a.xmp', packet('xap:Rating="5"').slice(0, -20))]: /^It is not valid XMP \(.+\)\.$/,
      [save('b.json', '[')]: /not valid JSON/,
      [save('latin.xmp', Buffer.from(packet('', subjects('Café')), 'latin1'))]: /utf-8/,
      [save('empty.xmp', '')]: /empty/,
      [join(folder, 'huge.xmp')]: /64 MB/,
      [join(folder, 'folder.xmp')]: /not a regular file|folder/,
      [join(folder, 'gone.xmp')]: /does not exist/,
    };
    const sound = save('sound.xmp', packet('xap:Rating="5"'));
    expect(await readSidecars('a.jpg', [...Object.keys(causes), sound])).toEqual([
      ...Object.entries(causes).map(([path, cause]) => ({ path, problem: expect.stringMatching(cause) })),
      { path: sound, metadata: { ...NO_METADATA, rating: 5 } },
    ]);
  });

  test.skipIf(process.platform === 'win32')('a named pipe is not waited for', async () => {
    const path = join(folder, 'a.jpg.xmp');
    execFileSync('mkfifo', [path]);
    expect(await readSidecars('a.jpg', [path])).toEqual([{ path, problem: 'It is not a regular file.' }]);
  });

  test.each([
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
    ['ISO-8859-1', (text) => Buffer.from(text, 'latin1')],
  ])('%s is read, and is UTF-8 once written back (%#)', async (name, encode) => {
    const path = save('a.xmp', encode(packet('', subjects('Café')).replace('UTF-8', name)));
    expect((await resolved(NO_METADATA, [path])).keywords).toEqual(['Café']);
    save('a.xmp', `${await openXmpSidecar(path)}`);
    expect((await resolved(NO_METADATA, [path])).keywords).toEqual(['Café']);
  });

  test.each([
    ['PNG', 'a.jpg', null],
    ['CR2', 'a.jpg', null],
    ['CR2', 'a.dng', null],
    ['CR2', 'a.cr2', 5],
    ['JPEG', 'a.JPG', 5],
    ['', 'a.jpg', 5],
  ])('one for the extension %j gives %s the rating %s', async (extension, name, rating) => {
    const path = save('a.xmp', packet(`xap:Rating="5" photoshop:SidecarForExtension="${extension}"`));
    expect(await readSidecars(name, [path])).toEqual([{ path, metadata: { ...NO_METADATA, rating } }]);
  });

  test.each([
    ['xap:CreateDate="2024-07-20T09:00:00"', 'original', '2019-07-14T12:20:56', 300],
    ['photoshop:DateCreated="2024-07-20T09:00:00"', 'original', '2019-07-14T12:20:56', 300],
    ['exif:DateTimeOriginal="2024-07-20T09:00:00"', 'original', '2024-07-20T09:00:00', null],
    ['exif:DateTimeOriginal="2019-07-14T12:20:56"', 'original', '2019-07-14T12:20:56', 300],
    ['exif:DateTimeOriginal="2019-07-14T12:20:56.75"', 'original', '2019-07-14T12:20:56', 750],
    ['photoshop:DateCreated="2019-07-14"', 'digitised', '2019-07-14T12:20:56', 300],
    ['photoshop:DateCreated="1965-07-14"', 'digitised', '1965-07-14T00:00:00', null],
    ['xap:ModifyDate="2024-07-20T09:00:00"', 'modified', '2019-07-14T12:20:56', 300],
  ])("%s against the file's %s date", async (attribute, dateSource, takenAt, milliseconds) => {
    const inFile = { ...NO_METADATA, takenAt: '2019-07-14T12:20:56', milliseconds: 300, dateSource };
    expect(await resolved(inFile, [save('a.xmp', packet(attribute))])).toMatchObject({ takenAt, milliseconds });
  });

  test.each([
    ['33.5', 'S', -33.5],
    ['33.5', 'N', 33.5],
    ['-33.5', 'S', -33.5],
    ['-33,30', '', -33.5],
    ['33,30.0S', '', -33.5],
    ['33,30.0N', 'S', 33.5],
  ])('the latitude %s with the hemisphere %j is %d', async (degrees, side, lat) => {
    const place = `exif:GPSLatitude="${degrees}" exif:GPSLatitudeRef="${side}" exif:GPSLongitude="70" exif:GPSLongitudeRef="W"`;
    expect((await resolved(NO_METADATA, [save('a.xmp', packet(place))])).gps).toEqual({ lat, lon: -70 });
  });

  test.each([
    ['6', 6],
    ['1', 1],
    ['0', 3],
    ['', 3],
  ])('the orientation %j over a file with 3 gives %i', async (stated, orientation) => {
    const path = save('a.xmp', packet(`tiff:Orientation="${stated}"`));
    expect(await resolved({ ...NO_METADATA, orientation: 3 }, [path])).toMatchObject({ orientation });
  });

  test('regions with their fields as attributes, as Lightroom writes them', async () => {
    const items = '<rdf:li><rdf:Description mwg:Name="One" mwg:Type="Face"/></rdf:li><rdf:li mwg:Name="Two"/>';
    const regions = `<mwg:Regions rdf:parseType="Resource"><mwg:RegionList><rdf:Bag>${items}</rdf:Bag></mwg:RegionList></mwg:Regions>`;
    const { keywords } = await resolved(NO_METADATA, [save('a.xmp', packet('', regions))]);
    expect(keywords).toEqual(['People/One', 'People/Two']);
  });

  test('an emptied list of keywords removes those in the file', async () => {
    const inFile = { ...NO_METADATA, keywords: ['old'] };
    expect((await resolved(inFile, [save('a.xmp', packet('', subjects()))])).keywords).toEqual([]);
    expect((await resolved(inFile, [save('a.xmp', packet(''))])).keywords).toEqual(['old']);
  });

  test("Takeout's record, in this computer's zone", async () => {
    vi.stubEnv('TZ', 'America/St_Johns');
    const json = takeout('2023-10-06T01:30Z', {
      description: 'Paris',
      favorited: true,
      geoData: { latitude: 0, longitude: 0 },
      geoDataExif: { latitude: 48.5, longitude: 2.25 },
      people: [{ name: 'Marie Curie' }],
    });
    expect(await resolved(NO_METADATA, [save('a.jpg.json', json)])).toMatchObject({
      takenAt: '2023-10-05T23:00:00',
      offset: '-02:30',
      caption: 'Paris',
      favourite: true,
      gps: { lat: 48.5, lon: 2.25 },
      keywords: ['People/Marie Curie'],
    });
  });

  test("Takeout's time gives way to the camera's clock, unless the date was corrected", async () => {
    const inFile = { ...NO_METADATA, dateSource: 'original', takenAt: '2023-10-06T08:30:00', offset: '+02:00' };
    const withRecord = async (time: string) => await resolved(inFile, [save('a.json', takeout(time))]);
    expect(await withRecord('2023-10-06T06:30Z')).toEqual(inFile);
    expect((await withRecord('1984-05-15T12:00Z')).takenAt).toMatch(/^1984-05/);
  });

  test("a sidecar that repeats the time without its offset keeps the file's", async () => {
    const inFile = { ...NO_METADATA, dateSource: 'original', takenAt: '2001-02-03T04:05:00', offset: '+01:00' };
    expect(await resolved(inFile, [save('a.xmp', packet('xap:CreateDate="2001-02-03T04:05"'))])).toEqual(inFile);
  });
});

test('a long list is written by appending alone, since xmldom renumbers all children at any other change', async () => {
  const insert = vi.spyOn(Node.prototype, 'insertBefore');
  const items = Array.from({ length: 20_000 }, (_, index) => `keyword ${index}`);
  const xmp = new XmpDocument();
  xmp.set('dc:subject', { array: 'Bag', items });
  expect(new Set(insert.mock.calls.map(([, before]) => before === null))).toEqual(new Set([true]));
  insert.mockRestore();
  expect((await resolved(NO_METADATA, [save('a.xmp', `${xmp}`)])).keywords).toEqual(items.toSorted());
});
