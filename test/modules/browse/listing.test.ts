import { readFileSync, rmSync } from 'node:fs';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';

const library = makeLibrary();
const NFD = 'Crème brûlée.jpg'.normalize('NFD');
const ODD = `100% "odd" #1 <script> 🐈.jpg`;
afterAll(() => library.dispose());
beforeAll(async () => {
  await library.write('Rome/IMG_9.jpg', { seed: 1, takenAt: '2024-06-01T23:59:59', camera: 'Nikon Z6' });
  await library.write('Rome/IMG_10.jpg', { seed: 2, takenAt: '2024-06-01T08:00:00', width: 80, height: 160 });
  await library.write(`Rome 2/${NFD}`, { seed: 3, takenAt: '2024-07-02T08:00:00' });
  await library.write(ODD, { seed: 4, takenAt: '1965-01-01T08:00:00' });
  writeFile(library.at('東京タワー Tromsø.png'), await drawScene().png().toBuffer());
  await library.index();
});

const namesIn = async ({ ids }) => (await library.call('photos.get', { ids })).map(({ name }) => name);

test('the layout has aspects and runs of days, and sorts numbers in names by value', async () => {
  const byDate = await library.call('photos.layout', { filter: { to: '2024' } });
  expect(await namesIn(byDate)).toEqual([NFD, 'IMG_9.jpg', 'IMG_10.jpg', ODD]);
  expect(byDate.aspects).toEqual([1500, 1500, 500, 1500]);
  expect(byDate.days).toEqual([
    { day: '2024-07-02', count: 1 },
    { day: '2024-06-01', count: 2 },
    { day: '1965-01-01', count: 1 },
  ]);

  const byName = await library.call('photos.layout', {
    filter: { text: 'img' },
    sort: { by: 'name', descending: false },
  });
  expect(await namesIn(byName)).toEqual(['IMG_9.jpg', 'IMG_10.jpg']);
});

test('thumbnails come inline, without those that are lost or of no photo', async () => {
  const { ids } = await library.call('photos.layout', {});
  const [lost, kept] = await library.call('photos.details', { ids });
  rmSync(lost.thumbnail);
  const dataUrl = `data:image/jpeg;base64,${readFileSync(kept.thumbnail, 'base64')}`;
  expect(await library.call('photos.thumbnails', { ids: [lost.id, 999, kept.id] })).toEqual([
    { id: kept.id, pictureKey: kept.pictureKey, dataUrl },
  ]);
});

test('filters by folder, date and type', async () => {
  const [{ id }] = await library.call('folders.list', {});
  const rome = ['Rome/IMG_10.jpg', 'Rome/IMG_9.jpg'];
  expect(await library.names({ folder: { id, subpath: 'Rome' } })).toEqual(rome);
  expect(await library.names({ from: '2024-06-01', to: '2024-06-01' })).toEqual(rome);
  expect(await library.names({ from: '2024', to: '2024-06' })).toEqual(rome);
  expect(await library.names({ types: ['png'] })).toHaveLength(1);
});

test.for([
  ['CREME brul', NFD],
  ['crème', NFD],
  ['100%', ODD],
  ['%', ODD],
  ['🐈', ODD],
  ['<script>', ODD],
  ['"odd', ODD],
  ['img_9', 'IMG_9.jpg'],
  ['rome nikon', 'IMG_9.jpg'],
  ['タワー', '東京タワー Tromsø.png'],
  ['tromso', '東京タワー Tromsø.png'],
])('typing %s finds %s', async ([text, name]) => {
  expect(await namesIn(await library.call('photos.layout', { filter: { text } }))).toEqual([name]);
});

test('tags are found as soon as they are put on, and no longer once taken off', async () => {
  const ids = [await library.id(ODD)];
  await library.call('tags.add', { ids, tag: "People/O'Brien; DROP TABLE photos" });
  expect(await library.names({ text: "o'brien" })).toEqual([ODD]);
  await library.call('history.undo', {});
  expect(await library.names({ text: "o'brien" })).toEqual([]);
});

test('no text is taken as query syntax', async () => {
  const syntax = fc.string({
    unit: fc.constantFrom('"', "'", '*', '(', ')', ':', '^', '-', ' ', 'NOT', 'OR', 'NEAR', '\0', 'a'),
  });
  await fc.assert(
    fc.asyncProperty(fc.oneof(syntax, fc.string({ unit: 'binary' })), async (text) => {
      expect((await library.call('photos.layout', { filter: { text } })).ids.length).toBeLessThanOrEqual(5);
    }),
  );
});

test.for([
  ['photos.rate', { ids: [1], rating: 6 }, /rating/],
  ['photos.get', { ids: ['1'] }, /ids/],
  ['photos.layout', { filter: { from: 'June' } }, /A date reads/],
  ['photos.layout', { filter: { to: '2024-06-' } }, /A date reads/],
  ['photos.layout', { filter: { from: '2023-02-29' } }, /2023-02 has only 28 days/],
  ['duplicates.find', { filter: { to: '2024-04-31' } }, /2024-04 has only 30 days/],
  ['photos.layout', { filter: { from: '2024-06', to: '2024-05-31' } }, /ends before it starts/],
  ['status', { extra: true }, /extra/],
  ['status', null, /object/],
  ['constructor', {}, /no call named/],
] as const)('the contract refuses %s with %j', async ([name, input, message]) => {
  // @ts-expect-error The names and the inputs are wrong on purpose.
  await expect(library.call(name, input)).rejects.toMatchObject({
    code: 'invalid-input',
    message: expect.stringMatching(message),
  });
});
