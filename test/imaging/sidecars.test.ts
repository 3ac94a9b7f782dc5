import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { readSidecars } from '../../src/main/imaging/metadata/sidecars.ts';
import { writeSidecar } from '../../src/main/imaging/metadata/sidecarWriting.ts';
import { mergeMetadata, NO_METADATA } from '../../src/shared/metadata.ts';
import { setUpFiles } from './card.ts';

const { folder, exiftool, save, tag } = setUpFiles();
afterEach(() => {
  vi.unstubAllEnvs();
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
});

const packet = (attributes: string, children = '') => `<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" ${attributes}>${children}</rdf:Description></rdf:RDF></x:xmpmeta>`;
const subjects = (...names: string[]) =>
  `<dc:subject><rdf:Bag>${names.map((name) => `<rdf:li>${name}</rdf:li>`).join('')}</rdf:Bag></dc:subject>`;
const takeout = (time: string, rest = {}) =>
  JSON.stringify({ photoTakenTime: { timestamp: `${Date.parse(time) / 1000}` }, ...rest });

describe('reading', () => {
  test('later sidecars win, and a rating of 0 is not silence', async () => {
    const weak = save('a.xmp', packet('xap:Rating="5" xap:CreateDate="2001-02-03T04:05"', subjects('old')));
    const strong = save('a.jpg.xmp', `\uFEFF${packet('xap:Rating="0"', subjects('new'))}`);
    expect(await readSidecars([weak, strong])).toMatchObject({
      rating: 0,
      keywords: ['new'],
      takenAt: '2001-02-03T04:05:00',
    });
    expect(await readSidecars([weak, save('silent.xmp', packet(''))])).toMatchObject({ rating: 5, keywords: ['old'] });
  });

  test('one that is broken, gone or not about a photo is ignored', async () => {
    const paths = [
      save('a.xmp', packet('xap:Rating="5"').slice(0, -20)),
      save('a.json', '{"description": "An album"}'),
      save('b.json', '['),
      join(folder, 'gone.xmp'),
    ];
    expect(await readSidecars(paths)).toEqual(NO_METADATA);
  });

  test('an emptied list of keywords removes those in the file', async () => {
    const inFile = { ...NO_METADATA, keywords: ['old'] };
    expect(mergeMetadata(inFile, await readSidecars([save('a.xmp', packet('', subjects()))])).keywords).toEqual([]);
    expect(mergeMetadata(inFile, await readSidecars([save('a.xmp', packet(''))])).keywords).toEqual(['old']);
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
    expect(await readSidecars([save('a.jpg.json', json)])).toMatchObject({
      takenAt: '2023-10-05T23:00:00',
      offset: '-02:30',
      caption: 'Paris',
      favourite: true,
      gps: { lat: 48.5, lon: 2.25 },
      keywords: ['People/Marie Curie'],
    });
  });

  test("Takeout's time gives way to the camera's clock, unless the date was corrected", async () => {
    const inFile = { ...NO_METADATA, takenAt: '2023-10-06T08:30:00', offset: '+02:00' };
    const withRecord = async (time: string) =>
      mergeMetadata(inFile, await readSidecars([save('a.json', takeout(time))]));
    expect(await withRecord('2023-10-06T06:30Z')).toEqual(inFile);
    expect((await withRecord('1984-05-15T12:00Z')).takenAt).toMatch(/^1984-05/);
  });

  test("a sidecar that repeats the time without its offset keeps the file's", async () => {
    const inFile = { ...NO_METADATA, takenAt: '2001-02-03T04:05:00', offset: '+01:00' };
    expect(
      mergeMetadata(inFile, await readSidecars([save('a.xmp', packet('xap:CreateDate="2001-02-03T04:05"'))])),
    ).toEqual(inFile);
  });
});

describe('writing', () => {
  const readBack = (path: string) => exiftool.readRaw(path, { readArgs: ['-validate', '-warning', '-XMP:all'] });

  test('ExifTool reads a new sidecar', async () => {
    const path = await writeSidecar(save('a.jpg', ''), 4, ['Places/Rome', '<b>&"猫', 'Music/AC∕DC']);
    expect(await readBack(path)).toMatchObject({
      Validate: 'OK',
      Rating: 4,
      Subject: ['Rome', '<b>&"猫', 'AC/DC'],
      HierarchicalSubject: ['Places|Rome', '<b>&"猫', 'Music|AC/DC'],
      TagsList: ['Places/Rome', '<b>&"猫', 'Music/AC∕DC'],
    });
    expect(readdirSync(folder)).toEqual(['a.jpg', 'a.jpg.xmp']);
  });

  test("another program's sidecar keeps all else, and loses every copy of a removed keyword", async () => {
    const path = save('a.jpg.xmp', packet('xap:Rating="1" crs:Exposure2012="+0.35"', subjects('gone')));
    const copies = ['HierarchicalSubject', 'TagsList', 'LastKeywordXMP', 'CatalogSets', 'XMP-acdsee:Categories'];
    await tag(
      path,
      ...copies.map((name) => `-${name}=gone`),
      '-XMP-microsoft:RatingPercent=1',
      '-Description=Zoë\u2028& co',
      '-RegionName=Ann',
    );
    chmodSync(path, 0o664);
    await writeSidecar(save('a.jpg', ''), -1, ['kept']);
    const tags = await readBack(path);
    expect(tags).toMatchObject({
      Validate: 'OK',
      Rating: -1,
      Description: 'Zoë\u2028& co',
      RegionName: 'Ann',
      Exposure2012: '+0.35',
    });
    expect(JSON.stringify(tags)).not.toMatch(/gone|RatingPercent/);
    expect(statSync(path).mode & 0o777).toBe(0o664);
  });

  test('writing again changes nothing', async () => {
    const path = save('a.jpg.xmp', packet('xap:Rating="1" crs:Note="one&#xA;two"'));
    const write = async () => readFileSync(await writeSidecar(save('a.jpg', ''), 2, ['a/b']), 'utf8');
    expect(await write()).toBe(await write());
    expect(await readBack(path)).toMatchObject({ Rating: 2, Note: 'one\ntwo' });
  });

  test.each([
    packet('').slice(0, -5),
    packet('', '<dc:title>a &nope; b</dc:title>'),
    '<html/>',
    '',
    Buffer.from(packet('crs:A="é"'), 'latin1'),
  ])('one that does not parse is left alone (%#)', async (contents) => {
    const path = save('a.jpg.xmp', contents);
    await expect(writeSidecar(save('a.jpg', ''), 3, [])).rejects.toMatchObject({
      code: 'unreadable',
      message: expect.stringContaining('a.jpg.xmp'),
    });
    expect(readFileSync(path)).toEqual(Buffer.from(contents));
  });

  test('none is written for a photo that is gone', async () => {
    await expect(writeSidecar(join(folder, 'a.jpg'), 3, [])).rejects.toMatchObject({ code: 'ENOENT' });
  });

  test.each([
    ['a.jpg', [], 'a.jpg.xmp'],
    ['a.jpg', ['a.xmp'], 'a.xmp'],
    ['a.jpg', ['a.xmp', 'a.jpg.xmp'], 'a.jpg.xmp'],
    ['a.jpg', ['a.xmp', 'a.CR2'], 'a.jpg.xmp'],
    ['a.jpg', ['a.xmp', 'a.png'], 'a.jpg.xmp'],
    ['a.CR2', [], 'a.xmp'],
    ['a.CR2', ['a.xmp', 'a.jpg'], 'a.xmp'],
    ['a.CR2', ['a.CR2.xmp'], 'a.CR2.xmp'],
    ['a.CR2', ['a.xmp', 'a.dng'], 'a.CR2.xmp'],
  ])('%s beside %j is given %s', async (photo, others, expected) => {
    for (const name of others) save(name, packet(''));
    expect(basename(await writeSidecar(save(photo, ''), 1, []))).toBe(expected);
  });

  test('any rating and keywords come back as they were written', () => {
    const name = fc
      .oneof(fc.string({ unit: 'grapheme' }), fc.string())
      .map((text) => text.replace(/[/¦]/g, '').trim().normalize('NFC'))
      .filter(Boolean);
    const keywords = fc.uniqueArray(
      fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/')),
      { maxLength: 4 },
    );
    return fc.assert(
      fc.asyncProperty(fc.integer({ min: -1, max: 5 }), keywords, async (rating, written) => {
        const path = await writeSidecar(save('a.jpg', ''), rating, written);
        expect(await readSidecars([path])).toMatchObject({ rating, keywords: written.toSorted() });
      }),
    );
  });
});
