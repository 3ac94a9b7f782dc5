import { randomUUID } from 'node:crypto';
import { copyFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Pool } from '../../../src/main/workers/pool.ts';
import { EDITS, editOf, missingTags, tag, tagsAfterScan } from '../../indexing/support.ts';
import { cameraFiles } from '../../media/jpegWithPreview.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile, writePhoto } from '../../support/pictures.ts';

test('all that the user made crosses to a library on another machine, and a second import changes nothing', async () => {
  const from = temporaryLibrary();
  await from.write('x/a.jpg', { seed: 1 });
  await from.write('left behind.jpg', { seed: 2 });
  copyFileSync(from.at('x/a.jpg'), from.at('twin.jpg'));
  await from.index();
  const [a, left] = [await from.id('x/a.jpg'), await from.id('left behind.jpg')];
  await from.call('tags.add', { ids: [a, left], tag: 'Places/Rome' });
  await from.call('photos.rate', { ids: [a], rating: 5 });
  await from.call('photos.favourite', { ids: [a], favourite: true });
  const album = await from.call('albums.create', { name: 'Best', ids: [a] });
  const outside = await from.call('pictures.import', {
    file: { path: await writePhoto(join(from.base, 'outside.jpg'), { seed: 9 }) },
  });
  const search = {
    kind: 'examples' as const,
    query: { like: [{ source: { photoId: a } }, { source: outside.source }] },
  };
  await from.call('searches.save', { name: 'Mine', search, filter: { albumId: album.id } });
  const path = join(from.base, 'export.json');
  expect(await from.call('data.export', { path })).toEqual({ photos: 2 });

  const to = temporaryLibrary();
  await to.write('0 first.jpg', { seed: 5 });
  await to.index();
  await to.call('albums.create', { name: 'Takes the first id' });
  cpSync(from.photos, to.photos, { recursive: true, filter: (source) => !source.includes('left behind') });
  await to.index();
  for (const _ of [1, 2]) expect(await to.call('data.import', { path })).toMatchObject({ changed: 1, unmatched: 1 });

  const photos = await to.list();
  expect(photos['x/a.jpg']).toMatchObject({
    rating: 5,
    favourite: true,
    tags: [{ path: 'Places/Rome' }],
    albums: [{ name: 'Best' }],
  });
  expect(photos['twin.jpg']).toMatchObject({ rating: 0, tags: [] });
  const searches = await to.call('searches.list', {});
  expect(searches).toMatchObject([
    { search: { query: { like: [{ source: { photoId: photos['x/a.jpg'].id } }, { source: outside.source }] } } },
  ]);
  expect(await to.names(searches[0].filter)).toEqual(['x/a.jpg']);
  expect(await to.engine.picture('example', (outside.source as { outsideId: string }).outsideId)).toMatchObject({
    mimeType: 'image/jpeg',
  });
});

test('an imported search whose name is taken gets a number, once', async () => {
  const library = temporaryLibrary();
  const described = (phrase: string) => ({ kind: 'examples' as const, query: { like: [{ phrase }] } });
  const { id } = await library.call('searches.save', { name: 'Boats', search: described('a ferry') });
  const path = join(library.base, 'export.json');
  await library.call('data.export', { path });
  await library.call('searches.save', { id, name: 'Boats', search: described('a yacht') });
  for (const _ of [1, 2]) await library.call('data.import', { path });
  expect((await library.call('searches.list', {})).map(({ name }) => name)).toEqual(['Boats', 'Boats (2)']);
});

test('export never overwrites, and import names what is wrong with a file', async () => {
  const library = temporaryLibrary();
  const file = (text) => writeFile(join(library.base, 'data.json'), text);
  await expect(library.call('data.export', { path: file('precious') })).rejects.toThrow(/already exists/);
  expect(readFileSync(join(library.base, 'data.json'), 'utf8')).toBe('precious');

  await expect(library.call('data.import', { path: file('{"a":') })).rejects.toThrow(/not JSON/);
  await expect(library.call('data.import', { path: file('[]') })).rejects.toThrow(/not an export/);
  await expect(library.call('data.import', { path: file('{"tessera":99}') })).rejects.toThrow(/newer/);
  await expect(library.call('data.import', { path: file('\uFEFF{"tessera":1}') })).rejects.toThrow(/folders/);
});

async function exported(library: ReturnType<typeof temporaryLibrary>) {
  const path = join(library.base, `${randomUUID()}.json`);
  await library.call('data.export', { path });
  return path;
}

test.for([0, 1, 1001])('an export of %i photos, which is written in parts, is one indented document', async (count) => {
  const library = temporaryLibrary();
  const photos = Array.from({ length: count }, (_, at) => ({
    ...{ id: at + 1, path: `/gone/${at}.jpg`, hash: String(at).padStart(32, '0') },
    ...{ tags: [`Roll/${at % 3}`], albums: ['"photos": ['], removedTags: [`No ${at}`], keptTogether: [] },
  }));
  const text = JSON.stringify({ ...JSON.parse((await library.call('data.exportText', {})).text), photos });
  await library.call('data.importText', { name: 'many.json', text });

  const written = readFileSync(await exported(library), 'utf8');
  expect(written).toBe(`${JSON.stringify(JSON.parse(written), null, 1)}\n`);
  expect(JSON.parse(written).photos).toMatchObject(photos.map(({ id, path, ...kept }) => kept));
  expect(await library.call('data.exportText', {})).toEqual({ text: written });
});

test('tags that differ only by case or spacing become one, as it is first spelt', async () => {
  const library = temporaryLibrary();
  const photos = [['Places/Rome'], ['places / ROME ', 'PLACES/rome'], [' ', 'Places/Rome']].map((tags, at) => ({
    ...{ id: at + 1, path: `/gone/${at}.jpg`, hash: String(at).padStart(32, '0') },
    ...{ tags, albums: [], removedTags: [], keptTogether: [] },
  }));
  const text = JSON.stringify({ ...JSON.parse((await library.call('data.exportText', {})).text), photos });
  await library.call('data.importText', { name: 'spellings.json', text });
  const again = JSON.parse((await library.call('data.exportText', {})).text);
  expect(again.photos).toMatchObject(photos.map(() => ({ tags: ['Places/Rome'] })));
});

test('a photo that is indexed while an import makes its backup gets its marks', async () => {
  const [here, there] = [temporaryLibrary(), temporaryLibrary()];
  for (const library of [here, there]) await library.write('a.jpg', { seed: 1 });
  await there.index();
  await tag(there, 'a.jpg', 'Rome');
  const path = await exported(there);

  const [asked, indexed] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const { run } = Pool.prototype;
  const spy = vi.spyOn(Pool.prototype, 'run').mockImplementationOnce(async function (this: Pool, ...job) {
    asked.resolve();
    await indexed.promise;
    return run.apply(this, job);
  });
  onTestFinished(() => spy.mockRestore());
  const importing = here.call('data.import', { path });
  await asked.promise;
  await here.index();
  indexed.resolve();
  expect(await importing).toMatchObject({ changed: 1, unmatched: 0 });
});

/** As release 0.1.0 wrote it. */
function withoutNewerFields(path: string) {
  const data = JSON.parse(readFileSync(path, 'utf8'));
  const photos = data.photos.map(
    ({ changedAt, file, trashed, copyRemains, ...photo }: Record<string, unknown>) => photo,
  );
  return writeFile(`${path}.old.json`, JSON.stringify({ ...data, photos }));
}

test('an import backs up first, keeps the newer of two ratings, and reports the conflicts', async () => {
  const [here, there] = [temporaryLibrary(), temporaryLibrary()];
  for (const library of [here, there]) {
    for (const [seed, name] of ['a.jpg', 'b.jpg'].entries()) await library.write(name, { seed });
    await library.index();
  }
  const rate = async (library: typeof here, name: string, rating: number) => {
    await library.call('photos.rate', { ids: [await library.id(name)], rating });
    const ratedAt = Date.now();
    await expect.poll(() => Date.now()).toBeGreaterThan(ratedAt);
  };
  await rate(there, 'a.jpg', 1);
  await rate(here, 'a.jpg', 5);
  await rate(here, 'b.jpg', 2);
  await rate(there, 'b.jpg', 4);
  const path = await exported(there);
  const ratings = async () =>
    Object.values(await here.list())
      .map(({ name, rating }) => `${name} ${rating}`)
      .sort();

  const old = await here.call('data.import', { path: withoutNewerFields(path) });
  expect(old.conflicts).toMatchObject([{ kept: 'library' }, { kept: 'library' }]);
  expect((await here.call('data.import', { path })).conflicts.toSorted((a, b) => a.path.localeCompare(b.path))).toEqual(
    [
      { path: here.at('a.jpg'), mark: 'rating', library: 5, file: 1, kept: 'library' },
      { path: here.at('b.jpg'), mark: 'rating', library: 2, file: 4, kept: 'file' },
    ],
  );
  expect(await ratings()).toEqual(['a.jpg 5', 'b.jpg 4']);
  expect((await here.call('backups.list', {}))[0].reason).toBe('before-import');
  await here.call('history.undo', {});
  expect(await ratings()).toEqual(['a.jpg 5', 'b.jpg 2']);
});

test('an import goes by the picture: an edit gets its marks, another photo of its name does not, and those wait', async () => {
  const from = temporaryLibrary();
  await from.write('edited.jpg', { seed: 1 });
  await from.write('replaced.jpg', { seed: 2, takenAt: '2020-01-01T10:00:00' });
  await from.index();
  for (const name of ['edited', 'replaced']) await tag(from, `${name}.jpg`, name);
  const path = await exported(from);

  const to = temporaryLibrary();
  writeFile(to.at('edited.jpg'), await editOf(from.at('edited.jpg'), EDITS.trimmed));
  await to.write('replaced.jpg', { seed: 3, takenAt: '2024-01-01T10:00:00' });
  await to.index();
  for (const _ of [1, 2]) expect(await to.call('data.import', { path })).toMatchObject({ changed: 1, unmatched: 1 });
  expect(await tagsAfterScan(to)).toEqual({ 'edited.jpg': 'edited', 'replaced.jpg': '' });
  expect(await missingTags(to)).toEqual(['replaced.jpg: replaced']);

  copyFileSync(from.at('replaced.jpg'), to.at('found.jpg'));
  expect(await tagsAfterScan(to)).toMatchObject({ 'found.jpg': 'replaced' });
});

test('an export knows a camera’s picture again without its preview, under another name and time', async () => {
  const from = temporaryLibrary();
  writeFile(from.at('a.jpg'), (await cameraFiles()).whole);
  await from.index();
  await tag(from, 'a.jpg', 'A');
  const to = temporaryLibrary();
  writeFile(to.at('b.jpg'), (await cameraFiles({ second: '30' })).bare);
  await to.index();
  await to.call('data.import', { path: await exported(from) });
  expect(await tagsAfterScan(to)).toEqual({ 'b.jpg': 'A' });
});

test.for(['today’s', 'the first'])('%s export gives a trashed copy’s marks to no survivor', async (format) => {
  const library = temporaryLibrary();
  copyFileSync(await library.write('kept.jpg'), library.at('trashed.jpg'));
  await library.index();
  await tag(library, 'trashed.jpg', 'Reject');
  const before = await exported(library);
  await library.call('files.trash', { ids: [await library.id('trashed.jpg')] });
  const after = await exported(library);

  const other = temporaryLibrary();
  copyFileSync(library.at('kept.jpg'), other.at('kept.jpg'));
  await other.index();
  for (const [into, path] of [
    [library, before],
    [library, after],
    [other, after],
  ] as const) {
    await into.call('data.import', { path: format === 'the first' ? withoutNewerFields(path) : path });
    expect(await tagsAfterScan(into)).toEqual({ 'kept.jpg': '' });
  }
});

test('among many identical files, each gets its own marks', async () => {
  const [from, to] = [temporaryLibrary(), temporaryLibrary()];
  const bytes = readFileSync(await writePhoto(join(from.base, 'source.jpg'), { width: 48, height: 32 }));
  for (let index = 0; index < 1000; index++) {
    writeFile(from.at(`${index}/a.jpg`), bytes);
    writeFile(to.at(`moved/${index}/a.jpg`), bytes);
  }
  await Promise.all([from.index(), to.index()]);
  await from.call('photos.rate', { ids: (await from.call('photos.layout', {})).ids, rating: 2 });
  await tag(from, '777/a.jpg', 'One');
  expect(await to.call('data.import', { path: await exported(from) })).toMatchObject({ changed: 1000, unmatched: 0 });
  expect(await to.names({ text: 'one' })).toEqual(['moved/777/a.jpg']);
});
