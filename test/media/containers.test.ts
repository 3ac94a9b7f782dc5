// Where each format keeps its metadata.
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { card, setUpFiles } from './card.ts';
import { convert, withChunk, withSegment } from './containers.ts';
import { packet, subjects } from './packets.ts';

const { save, tag, read } = setUpFiles();
const found = async (bytes: Buffer) => (await read(save('a.jpg', bytes))).metadata;
const jpeg = await card().jpeg().toBuffer();
const png = await card().png().toBuffer();

describe('XMP', () => {
  const xmp = packet('xap:Rating="5"', subjects('Trées'));
  const MARKS = { rating: 5, keywords: ['Trées'] };
  const LABEL = 'http://ns.adobe.com/xap/1.0/\0';

  test.each(['psd', 'jxl', 'gif'])('in %s, however the decoder reuses its memory', async (type) => {
    for (const side of [16, 96, 300]) {
      const path = save(`a.${type}`, await convert(card(side, side), type.toUpperCase()));
      await tag(path, '-XMP:Rating=5', '-XMP:Subject=Trées');
      expect((await read(path)).metadata).toMatchObject(MARKS);
    }
  });

  test("in a PNG's raw profile, or after its pixels", async () => {
    const profile = `\nxmp\n    ${Buffer.byteLength(xmp)}\n${Buffer.from(xmp).toString('hex').replace(/.{72}/g, '$&\n')}\n`;
    expect(await found(withChunk(png, 'tEXt', 'Raw profile type xmp\0', profile))).toMatchObject(MARKS);
    expect(await found(withChunk(png, 'zTXt', 'Raw profile type xmp\0\0', deflateSync(profile)))).toMatchObject(MARKS);
    expect(await found(withChunk(png, 'iTXt', 'XML:com.adobe.xmp\0\0\0\0\0', xmp))).toMatchObject(MARKS);
  });

  test('before the tail of an older packet', async () => {
    const tail = packet('', subjects('old', 'older')).slice(-110);
    expect(await found(withSegment(jpeg, 0xe1, LABEL, xmp, tail))).toMatchObject(MARKS);
  });

  test("past a JPEG's 64 KB", async () => {
    const keywords = Array.from({ length: 1500 }, (_, index) => `${index} ${'long'.repeat(10)}`);
    const path = await tag(save('a.jpg', jpeg), '-XMP:Rating=5', '-sep', ',', `-XMP:Subject=${keywords}`);
    expect((await read(path)).metadata).toMatchObject({ rating: 5, keywords: keywords.toSorted() });
  });
});

test.each([
  ['2018:03:04 17:06:07', '2018-03-04T17:06:07', null],
  ['2018-03-04T17:06:07Z', '2018-03-04T17:06:07', '+00:00'],
  ['Sun, 04 Mar 2018 17:06:07 +0100', '2018-03-04T17:06:07', '+01:00'],
  ['Sun 04 Mar 2018 05:06:07 PM CET', '2018-03-04T17:06:07', null],
  ['Sun Mar  4 17:06:07 2018', '2018-03-04T17:06:07', null],
  ['4 March 2018', '2018-03-04T00:00:00', null],
  ['3/4/18', null, null],
])("PNG's creation time %j", async (text, takenAt, offset) => {
  expect(await found(withChunk(png, 'tEXt', 'Creation Time\0', text))).toMatchObject({ takenAt, offset });
});

test("PNG's title and author", async () => {
  const titled = withChunk(png, 'iTXt', 'Title\0\0\0\0\0', '猫');
  expect(await found(withChunk(titled, 'tEXt', 'Author\0Me'))).toMatchObject({ title: '猫', creator: 'Me' });
});

describe("a maker's block gives the date where nothing else does", () => {
  const DATE = { takenAt: '1998-10-29T22:06:59', dateSource: 'maker' };

  test('from before EXIF', async () => {
    const info = `OLYMPUS OPTICAL CO.,LTD.\0\r\n[picture info]\r\nTimeDate=${Date.parse(`${DATE.takenAt}Z`) / 1000}\r\n[end]\r\n`;
    expect(await found(withSegment(jpeg, 0xec, info))).toMatchObject(DATE);
  });

  test("in a trail camera's maker note", async () => {
    // Reconyx: 16-bit words, with the second, minute, hour, month, day and year from the twelfth.
    const note = new Uint16Array(64);
    note.set([0xf101, 3]);
    note.set([59, 6, 22, 10, 29, 1998], 11);
    const directory = (id: number, type: number, count: number, value: number) =>
      Buffer.concat([Buffer.of(1, 0), Buffer.from(Uint32Array.of(id + type * 65_536, count, value, 0).buffer)]);
    const exif = [directory(0x8769, 4, 1, 26), directory(0x927c, 7, note.byteLength, 44), Buffer.from(note.buffer)];
    expect(await found(withSegment(jpeg, 0xe1, 'Exif\0\0II*\0\x08\0\0\0', ...exif))).toMatchObject(DATE);
  });
});
