import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { metadataOfSidecar, openXmpSidecar } from '../../src/main/media/metadata/sidecars.ts';
import * as writing from '../../src/main/media/metadata/sidecarWriting.ts';
import { setUpFiles } from './card.ts';
import { packet, subjects } from './packets.ts';

const writeSidecar = async (photoPath: string, rating: number, keywords: string[]) =>
  (await writing.writeSidecar({ photoPath, rating, keywords })).path;

const { folder, exiftool, save, tag } = setUpFiles();
afterEach(() => {
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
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
    const copies = ['HierarchicalSubject', 'TagsList', 'LastKeywordXMP', 'CatalogSets', 'XMP-acdsee:Keywords'];
    await tag(
      path,
      ...copies.map((name) => `-${name}=gone`),
      '-XMP-acdsee:Categories=<Categories><Category Assigned="1">gone</Category></Categories>',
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

  test('other programs’ lists lose only what was removed, and what is not read stays', async () => {
    const path = save('a.jpg.xmp', packet('xap:Rating="1"'));
    const categories = (...names: string[]) =>
      `<Categories><Category Assigned="0">Animals${names.map((name) => `<Category Assigned="1">${name}</Category>`).join('')}</Category></Categories>`;
    await tag(
      path,
      `-XMP-acdsee:Categories=${categories('Deer', 'Fox')}`,
      '-XMP-acdsee:Keywords=Forest',
      '-XMP-acdsee:Rating=1',
      '-HierarchicalSubject=darktable|format|jpg',
    );
    await writeSidecar(save('a.jpg', ''), 4, ['Animals/Deer', 'Forest']);
    expect(await readBack(path)).toMatchObject({
      Categories: categories('Deer'),
      Keywords: 'Forest',
      HierarchicalSubject: ['Animals|Deer', 'Forest', 'darktable|format|jpg'],
    });
    expect((await openXmpSidecar(path)).items('acdsee:rating')).toEqual(['4']);
  });

  test('one that another program has changed since it was read, or that is another file’s, is left alone', async () => {
    const photo = save('a.jpg', '');
    const others = save('a.xmp', packet('photoshop:SidecarForExtension="NEF"'));
    expect(await writing.readOwnSidecar(photo)).toBeNull();
    save('a.jpg.xmp', packet('xap:Rating="5"'));
    await expect(
      writing.writeSidecar({ photoPath: photo, rating: 1, keywords: [], lastRead: null }),
    ).rejects.toMatchObject({ code: 'conflict' });
    const misnamed = save('a.jpg.xmp', readFileSync(others));
    await expect(writeSidecar(photo, 1, [])).rejects.toThrow(/belongs to another file/);
    expect([misnamed, others].map((path) => readFileSync(path, 'utf8')).join()).not.toMatch(/subject/);
  });

  test('a flat keyword that repeats a nested one in another case is no keyword of its own', async () => {
    const path = save('a.jpg.xmp', packet('', subjects('rome')));
    await tag(path, '-HierarchicalSubject=Places|Rome');
    expect(metadataOfSidecar(await openXmpSidecar(path)).keywords).toEqual(['Places/Rome']);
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
    ['a.heic.jpg', ['a.heic', 'a.heic.xmp'], 'a.heic.jpg.xmp'],
    ['a.CR2.dng', ['a.CR2'], 'a.CR2.dng.xmp'],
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
        expect(metadataOfSidecar(await openXmpSidecar(path))).toMatchObject({ rating, keywords: written.toSorted() });
      }),
    );
  });
});
