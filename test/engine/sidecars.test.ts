import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rawFile } from '../imaging/rawFiles.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

const xmp = (rating, ...keywords) => `<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmp:Rating="${rating}">
<dc:subject><rdf:Bag>${keywords.map((keyword) => `<rdf:li>${keyword}</rdf:li>`).join('')}</rdf:Bag></dc:subject>
</rdf:Description></rdf:RDF></x:xmpmeta>`;

async function onePhoto(options = {}) {
  const library = temporaryLibrary(options);
  await library.write('a.jpg');
  await library.index();
  const marks = async () => {
    const { rating, tags } = (await library.list())['a.jpg'];
    return [rating, ...tags.map(({ path }) => path)];
  };
  return { library, ids: [await library.id('a.jpg')], marks, sidecar: library.at('a.jpg.xmp') };
}

test('a sidecar that arrives later is read, and never overrules an edit made in the app', async () => {
  const { library, ids, marks, sidecar } = await onePhoto();
  writeFile(sidecar, xmp(2, 'cat', 'dog'));
  await library.index();
  expect(await marks()).toEqual([2, 'cat', 'dog']);

  await library.call('photos.rate', { ids, rating: 0 });
  await library.call('tags.remove', { ids, tag: 'cat' });
  const dog = (await library.call('tags.list', {})).find(({ name }) => name === 'dog');
  await library.call('tags.rename', { id: dog.id, to: 'Animals/Dog' });
  writeFile(sidecar, xmp(5, 'cat', 'dog', 'new'));
  await library.index();
  expect(await marks()).toEqual([0, 'Animals/Dog', 'new']);
});

test('sidecars written on request carry the marks to a new library, and leave the original alone', async () => {
  const { library, ids } = await onePhoto();
  const original = readFileSync(library.at('a.jpg'));
  await library.write('unmarked.jpg', { seed: 2 });
  await library.index();
  await library.call('photos.rate', { ids, rating: 4 });
  await library.call('tags.add', { ids, tag: 'Places/<Rome> & "more"' });
  expect(await library.call('sidecars.write', {})).toEqual({ written: 1, failures: [] });

  const other = temporaryLibrary();
  await other.call('folders.add', { path: library.photos });
  await other.index();
  expect(Object.values(await other.list({ minRating: 4 }))).toMatchObject([
    { name: 'a.jpg', tags: [{ path: 'Places/<Rome> & "more"' }] },
  ]);
  expect(readFileSync(library.at('a.jpg'))).toEqual(original);
});

test('a sidecar that does not parse is reported and left as it is', async () => {
  const { library, ids, sidecar } = await onePhoto();
  writeFile(sidecar, '<x:xmpmeta><broken');
  await library.call('photos.rate', { ids, rating: 4 });
  expect(await library.call('sidecars.write', {})).toMatchObject({
    written: 0,
    failures: [{ path: library.at('a.jpg') }],
  });
  expect(readFileSync(sidecar, 'utf8')).toBe('<x:xmpmeta><broken');
});

test('with the setting on, sidecars follow each edit, and what undo takes off stays off', async () => {
  const { library, ids, marks, sidecar } = await onePhoto({ mode: 'watch' });
  const text = () => (existsSync(sidecar) ? readFileSync(sidecar, 'utf8') : '');
  await library.call('settings.set', { writeSidecars: true });
  await library.call('tags.add', { ids, tag: 'Mistake' });
  await library.call('photos.rate', { ids, rating: 3 });
  await expect.poll(text).toMatch(/Mistake/);

  await library.call('history.undo', {});
  await library.call('history.undo', {});
  await library.index();
  expect(await marks()).toEqual([0]);
  await expect.poll(text).not.toMatch(/Mistake/);
  await library.index();
  expect(await marks()).toEqual([0]);
});

test('what undo takes off stays off when a sidecar written earlier is read', async () => {
  const { library, ids, marks } = await onePhoto();
  await library.call('tags.add', { ids, tag: 'Mistake' });
  await library.call('photos.rate', { ids, rating: 3 });
  await library.call('sidecars.write', {});
  await library.call('history.undo', {});
  await library.call('history.undo', {});
  await library.index();
  expect(await marks()).toEqual([0]);
});

test('a command that edits writes its sidecars before it ends', async () => {
  const { library, ids, sidecar } = await onePhoto();
  await library.call('settings.set', { writeSidecars: true });
  await library.call('tags.add', { ids, tag: 'Written' });
  await library.reopen();
  expect(readFileSync(sidecar, 'utf8')).toMatch(/Written/);
});

test('a Takeout record that another tool has rewritten still gives its date and place', async () => {
  const { library } = await onePhoto();
  const record = {
    photoTakenTime: { timestamp: 1_560_600_000 },
    description: null,
    geoData: { latitude: null, longitude: null },
    geoDataExif: { latitude: '41.9', longitude: '12.5' },
  };
  writeFile(library.at('a.jpg.json'), JSON.stringify(record));
  await library.index();
  expect((await library.list())['a.jpg']).toMatchObject({
    takenAt: expect.stringMatching(/^2019-06-1/),
    gps: { lat: 41.9, lon: 12.5 },
  });
});

test('what is written for a RAW alone does not reach its JPEG through the sidecar that they share', async () => {
  const { library, marks } = await onePhoto();
  writeFile(library.at('a.dng'), await rawFile({ previews: [900] }));
  await library.index();
  const ids = [await library.id('a.dng')];
  await library.call('tags.add', { ids, tag: 'Negative' });
  await library.call('photos.rate', { ids, rating: 5 });
  await library.call('sidecars.write', {});
  expect(readFileSync(library.at('a.xmp'), 'utf8')).toMatch(/Negative/);
  await library.index();
  expect(await marks()).toEqual([0]);
});
