import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { relative } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { drawStatement } from '../../../bench/common/lookalikes.ts';
import { makeLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { withGrain, writeSmaller, xmpWith } from './support.ts';

const library = makeLibrary();
const EXIF = { IFD0: { Make: 'Maker', Model: 'Camera' }, IFD2: { DateTimeOriginal: '2024:06:01 14:03:00' } };
let seed = 0;

// The tests share an engine, whose workers are slow to start, and no picture.
beforeEach(() => {
  seed++;
  for (const name of readdirSync(library.photos)) rmSync(library.at(name), { recursive: true });
});
afterAll(() => library.dispose());

const save = async (name: string, image: Sharp) => writeFile(library.at(name), await image.toBuffer());
const from = (name: string) => sharp(library.at(name));
const scene = () => withGrain(drawScene({ seed, width: 480, height: 320 }), seed);
/** Cameras write the standard's Huffman tables. */
const saveAsCamera = async (name: string) =>
  save(name, (await scene()).withExif(EXIF).jpeg({ quality: 90, optimiseCoding: false }));

/** For each group of identical files or copies, what becomes of each file: `best`, `spare`, or why it stays. */
async function verdicts() {
  await library.index();
  const all: Record<string, string | undefined>[] = [];
  for (const group of (await library.call('duplicates.find', { kinds: ['exact', 'copy'] })).groups) {
    const proof = group.kind === 'copy' ? await library.call('duplicates.prove', { ids: group.ids }) : undefined;
    if (proof) expect(group.spare).toEqual([]);
    const { ids, best, spare } = proof ?? group;
    const verdictOn = (id: number) => (id === best ? 'best' : spare.includes(id) ? 'spare' : proof?.reasons[id]);
    const photos = await library.call('photos.details', { ids });
    all.push(Object.fromEntries(photos.map(({ id, path }) => [relative(library.photos, path), verdictOn(id)])));
  }
  return all;
}

test('no invoice or screenshot is spare beside one with another figure, nor once it is reduced, but its recompression is', async () => {
  await save('password.png', drawStatement('5561', { width: 2562, height: 1440 }).png());
  await save('password 2.png', drawStatement('5661', { width: 2560, height: 1440 }).png());
  for (const [number, total] of ['1288', '1286', '1208'].entries())
    await save(`invoice ${number}.jpg`, drawStatement(total).jpeg({ quality: 90 - 15 * number }));
  await save('mailed.jpg', from('invoice 0.jpg').resize(600).jpeg());
  await save('packed.jpg', from('invoice 0.jpg').jpeg({ quality: 50 }));
  expect(await verdicts()).toEqual(
    expect.arrayContaining([
      { 'password.png': 'best', 'password 2.png': 'differs' },
      {
        'invoice 0.jpg': 'best',
        'invoice 1.jpg': 'differs',
        'invoice 2.jpg': 'differs',
        'mailed.jpg': 'reduced-page',
        'packed.jpg': 'spare',
      },
    ]),
  );
});

test('a reduction and a recompression are spare, and edits are copies that stay', async () => {
  await saveAsCamera('a.jpg');
  await save('reduced.jpg', from('a.jpg').keepExif().resize(300).jpeg());
  await save('poor.jpg', from('a.jpg').jpeg({ quality: 40 }));
  await save('grey.jpg', from('a.jpg').greyscale().jpeg());
  await save('mirrored.jpg', from('a.jpg').flop().jpeg());
  await save('cropped.jpg', from('a.jpg').extract({ left: 6, top: 4, width: 468, height: 312 }).jpeg());
  expect(await verdicts()).toEqual([
    {
      'a.jpg': 'best',
      'reduced.jpg': 'spare',
      'poor.jpg': 'spare',
      'grey.jpg': 'differs',
      'mirrored.jpg': 'differs',
      'cropped.jpg': 'differs',
    },
  ]);
});

const SOURCES = {
  'a camera original': saveAsCamera,
  'a file with a capture time': async (name: string) => save(name, (await scene()).withExif(EXIF).jpeg()),
  'a file without metadata': async (name: string) => save(name, (await scene()).jpeg()),
};
const DERIVED: Record<string, [make: (source: Sharp) => Sharp, verdict: string]> = {
  'its enlargement at quality 35': [(source) => source.keepExif().resize(720).jpeg({ quality: 35 }), 'larger'],
  'its stripped enlargement': [(source) => source.resize(600).jpeg({ quality: 92 }), 'larger'],
  'its brightened edit': [(source) => source.keepExif().linear(1.15, 0).jpeg({ quality: 98 }), 'differs'],
  'a larger file saved from it': [(source) => source.keepExif().jpeg({ quality: 100 }), 'spare'],
};
test.each(Object.keys(SOURCES).flatMap((source) => Object.keys(DERIVED).map((derived) => [source, derived])))(
  '%s outranks %s',
  async (source, derived) => {
    const [make, verdict] = DERIVED[derived];
    await SOURCES[source]('source.jpg');
    utimesSync(await save('b.jpg', make(from('source.jpg'))), Date.now() / 1000 - 20, Date.now() / 1000 - 20);
    expect(await verdicts()).toEqual([{ 'source.jpg': 'best', 'b.jpg': verdict }]);
  },
);

test('a finer file is not spare beside a coarser one that has its capture time', async () => {
  await save('fine.jpg', (await scene()).jpeg({ quality: 92 }));
  await save('dated.jpg', from('fine.jpg').withExif(EXIF).jpeg({ quality: 80 }));
  expect(await verdicts()).toEqual([{ 'dated.jpg': 'best', 'fine.jpg': expect.stringMatching(/finer|differs/) }]);
});

test('a camera original is spare only beside the same bytes', async () => {
  await saveAsCamera('a.jpg');
  copyFileSync(library.at('a.jpg'), library.at('a copy.jpg'));
  appendFileSync(writeFile(library.at('a_padded.jpg'), readFileSync(library.at('a.jpg'))), Buffer.alloc(100));
  expect(await verdicts()).toEqual([
    { 'a.jpg': 'best', 'a copy.jpg': 'spare' },
    { 'a.jpg': 'best', 'a_padded.jpg': 'original' },
  ]);
});

test.each(['second picture', 'video'])('a JPEG with a %s outranks a plain one, and is never spare', async (kind) => {
  const attachment =
    kind === 'video' ? Buffer.from('\0\0\0\x18ftypmp42') : await drawScene({ seed: 500 }).jpeg().toBuffer();
  await save('plain.jpg', (await scene()).jpeg({ quality: 90 }));
  copyFileSync(library.at('plain.jpg'), library.at('whole copy.jpg'));
  await writeSmaller(library, 'plain.jpg', 'small.jpg');
  for (const name of ['whole copy.jpg', 'small.jpg']) appendFileSync(library.at(name), attachment);
  expect(await verdicts()).toEqual([{ 'whole copy.jpg': 'best', 'plain.jpg': 'spare', 'small.jpg': 'more-pictures' }]);
});

test('a reduction stays if it has a caption or transparency that the original lacks', async () => {
  await save('a.jpg', (await scene()).jpeg());
  const caption = xmpWith('xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="Harbour"');
  await save('captioned.jpg', from('a.jpg').resize(300).withXmp(caption).jpeg());
  await save('veiled.png', from('a.jpg').resize(300).ensureAlpha(0.98).png());
  await save('opaque.png', from('a.jpg').resize(330).ensureAlpha().png());
  expect(await verdicts()).toEqual([
    { 'a.jpg': 'best', 'captioned.jpg': 'metadata', 'veiled.png': 'more-channels', 'opaque.png': 'spare' },
  ]);
});

test('a real file outranks a link, among identical files and among copies', async () => {
  const outside = writeFile(`${library.base}/outside.jpg`, await (await scene()).jpeg().toBuffer());
  symlinkSync(outside, library.at('a.jpg'));
  copyFileSync(outside, library.at('real copy.jpg'));
  expect(await verdicts()).toEqual([{ 'real copy.jpg': 'best', 'a.jpg': 'spare' }]);

  rmSync(library.at('real copy.jpg'));
  await writeSmaller(library, 'a.jpg', 'small.jpg');
  expect(await verdicts()).toEqual([{ 'small.jpg': 'best', 'a.jpg': 'larger' }]);
});

test('a proof is stored, and a file that cannot be read is not spare until it can', async () => {
  await save('a.jpg', (await scene()).jpeg());
  await writeSmaller(library, 'a.jpg', 'b.jpg');
  await library.index();
  const ids = [await library.id('a.jpg'), await library.id('b.jpg')];
  const prove = () => library.call('duplicates.prove', { ids });
  const bytes = readFileSync(library.at('b.jpg'));

  rmSync(library.at('b.jpg'));
  expect(await prove()).toMatchObject({ spare: [], reasons: { [ids[1]]: 'unread' } });
  writeFile(library.at('b.jpg'), bytes);
  expect(await prove()).toMatchObject({ spare: [ids[1]] });
  await library.reopen();
  rmSync(library.at('b.jpg'));
  expect(await prove()).toMatchObject({ spare: [ids[1]] });
  expect(await library.call('duplicates.prove', { ids: [] })).toEqual({ ids: [], best: null, spare: [], reasons: {} });
});

test('the frames of a time-lapse without capture times are similar shots, and a frame’s reduction is its copy', async () => {
  const view = await (await scene()).resize(240).png().toBuffer();
  for (let frame = 0; frame < 60; frame++) {
    const sun = `<svg width="240" height="160"><circle cx="${20 + frame / 2}" cy="30" r="3" fill="#fff"/></svg>`;
    const lit = sharp(view).composite([{ input: Buffer.from(sun) }]);
    await save(`${frame}.jpg`, (await withGrain(lit.removeAlpha(), frame, 2)).jpeg({ quality: 85 }));
  }
  expect(await verdicts()).toEqual([]);
  const { groups } = await library.call('duplicates.find', {});
  expect(new Set(groups.map(({ kind }) => kind))).toEqual(new Set(['similar']));

  await writeSmaller(library, '30.jpg', 'small.jpg');
  expect((await verdicts()).map((group) => Object.keys(group).length)).toEqual([2]);
});
