import { copyFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import type { Filter } from '../../../src/shared/contract/browse.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { markShots, SCREENSHOT, writeShots } from './support.ts';

const library = makeLibrary();
const { call } = library;
let tags: Record<string, number>;

const found = async (filter: Filter) =>
  (await library.names(filter)).map((name) => name.replace(SCREENSHOT, 'screen').replace(/.*[\\/]|\.jpg$/g, '')).sort();
const interpreted = (text: string, filter: Filter = {}) => call('filters.interpret', { filter: { ...filter, text } });
const completions = (text: string, filter: Filter = {}) => call('filters.complete', { filter: { ...filter, text } });
const offered = async (text: string, filter?: Filter) =>
  (await completions(text, filter)).map(({ label, photos }) => `${label} ${photos}`);
const ROME = { place: { city: 'Rome', region: 'Lazio', country: 'Italy' } };

beforeAll(async () => {
  await writeShots(library.photos);
  await library.index();
  tags = await markShots(call, library.photos);
});
afterAll(() => library.dispose());

describe('filters', () => {
  test.for<[Filter, string]>([
    [{ untagged: true }, 'liberty screen taxi tiber'],
    [{ unrated: true, from: '2023' }, 'IMG_2014'],
    [{ cameras: ['EOS 5D'] }, 'forum tiber'],
    [{ lenses: ['EF 50mm'] }, 'forum'],
    [{ shape: 'portrait' }, 'trevi'],
    [{ shape: 'square' }, 'liberty'],
    [{ shape: 'panorama' }, 'tiber'],
    [{ screenshot: true }, 'screen'],
    [{ hasPlace: true }, 'forum liberty tiber trevi'],
    [{ hasPlace: false, screenshot: false }, 'IMG_2014 sand taxi'],
    [{ ofAnyYear: '05-15' }, 'trevi'],
    [{ terms: ['Anna'] }, 'forum sand'],
    [{ text: 'Anna' }, 'forum sand trevi'],
    [{ text: 'Rome in May 2014' }, 'forum trevi'],
    [{ text: 'Italy 5 stars' }, 'forum'],
    [{ text: '2014' }, 'IMG_2014 forum liberty trevi'],
    [{ text: '"2014"' }, 'IMG_2014'],
  ])('%j', async ([filter, names]) => {
    expect(await found(filter)).toEqual(names.split(' '));
  });

  test('all, any or none of several tags, each with those below it', async () => {
    const both = [tags['Anna Rossi'], tags.Beach];
    expect(await found({ tagIds: both })).toEqual(['sand']);
    expect(await found({ anyTagIds: both })).toEqual(['IMG_2014', 'forum', 'sand']);
    expect(await found({ tagIds: [tags.Beach], notTagIds: [tags.People] })).toEqual(['IMG_2014']);
  });

  test('a photo that has only a year is of no month or day', async () => {
    const ofJanuary = async () => [await found({ ofAnyYear: '01', to: '1985' }), await found({ ofAnyYear: '01-01' })];
    const ids = [await library.id('sand.jpg')];
    await call('photos.correct', { ids, date: '1985' });
    expect(await ofJanuary()).toEqual([[], []]);
    await call('history.undo', {});
    await call('photos.correct', { ids, date: '1985-01' });
    expect(await ofJanuary()).toEqual([['sand'], []]);
    await call('history.undo', {});
  });

  test('what was added recently grows old', async () => {
    expect(await found({ addedWithinDays: 30 })).toHaveLength(8);
    const later = vi.setSystemTime(Date.now() + 32 * 86_400_000);
    expect(await found({ addedWithinDays: 30 }).finally(() => later.useRealTimers())).toEqual([]);
  });

  test('corrections are searched and completed, until they are undone', async () => {
    const ids = [await library.id('sand.jpg')];
    await call('photos.correct', { ids, caption: 'Low tide', label: 'Red', gps: { lat: 41.9, lon: 12.49 } });
    expect(await found({ text: 'tide Rome', label: 'red', hasPlace: true })).toEqual(['sand']);
    expect(await offered('rom')).toEqual(['Rome 4']);
    await call('history.undo', {});
    expect(await found({ text: 'tide' })).toEqual([]);
    expect(await offered('rom')).toEqual(['Rome 3']);
  });

  test('cameras are offered with their counts under the other filters', async () => {
    expect(await call('filters.choices', { filter: { to: '2014', cameras: ['X100'] } })).toEqual({
      cameras: [
        { name: 'EOS 5D', photos: 1 },
        { name: 'EOS 5D Mark II', photos: 1 },
      ],
      lenses: [],
      days: { first: '2014-05-14', last: '2023-07-02' },
    });
  });
});

describe('the search box', () => {
  test('makes chips of places, people, tags, dates and keywords, and leaves the rest', async () => {
    expect(await interpreted('rome in May 2014')).toEqual({ ...ROME, from: '2014-05', to: '2014-05' });
    expect(await interpreted('Anna at the beach')).toEqual({ tagIds: [tags['Anna Rossi'], tags.Beach] });
    expect(await interpreted('videos 2023')).toEqual({ kind: 'video', from: '2023', to: '2023' });
    expect(await interpreted('5 stars foru', { unrated: true })).toEqual({ minRating: 5, text: 'foru' });
  });

  test('leaves a description whole, though a word of it is a tag or a month', async () => {
    const description = 'dog on the beach';
    expect(await interpreted(`Annabel with ${description}`)).toEqual({ tagIds: [tags.Annabel], text: description });
    expect(await interpreted('peace march')).toEqual({ text: 'peace march' });
    expect(await interpreted('sunset in March')).toEqual({ ofAnyYear: '03', text: 'sunset' });
  });

  test('keeps the photos that only spell a name or a month', async () => {
    const filter = await interpreted('New York');
    expect(filter).toEqual({ terms: ['New York'] });
    expect(await found(filter)).toEqual(['liberty', 'taxi']);
    expect(await interpreted('protest march')).toEqual({ text: 'protest march' });
    expect(await interpreted('IMG 2014')).toEqual({ text: 'IMG 2014' });
  });

  test('completes the last words, and counts within the chips and the words before', async () => {
    expect(await offered('ann')).toEqual(['Anna Rossi 2', 'Annabel 1']);
    expect(await offered('ross')).toEqual(['Anna Rossi 2']);
    expect(await offered('ann', { tagIds: [tags.Beach] })).toEqual(['Anna Rossi 1']);
    expect(await offered('Rome in may 20')).toEqual(['May 2014 2']);
    expect(await offered('roma')).toEqual(['Rome 3']);
    expect(await offered('ital')).toHaveLength(1);
    expect(await offered('new yo')).toContain('New York 1');
    expect(await offered('2014')).toEqual(['2014 3', '“2014” 1']);
    expect(await offered('2023', { from: '2014', to: '2014' })).toEqual(['2023 2']);
    expect(await offered('5d')).toEqual(['EOS 5D 2', 'EOS 5D Mark II 1']);
    expect(await offered('vid')).toEqual([]);
  });

  test('whatever is typed, each completion lists as many photos as it says, and Enter empties no list', async () => {
    const words = 'a anna beach rome it may 2014 20 5 stars eos new york in un no " * OR ( % 東'.split(' ');
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...words), { maxLength: 4 }), async (typed) => {
        const text = typed.join(' ');
        for (const { filter, photos } of await completions(text)) expect(await found(filter)).toHaveLength(photos);
        if ((await found({ text })).length > 0) expect(await found(await interpreted(text))).not.toEqual([]);
      }),
      { numRuns: 150 },
    );
  });
});

test('a RAW stays behind its JPEG for what it lacks, and is counted by a tag that it alone has', async () => {
  const pair = temporaryLibrary();
  await pair.write('a.jpg', { takenAt: '2014-05-14T10:00:00' });
  writeFile(pair.at('a.dng'), await rawFile({ previews: [900] }));
  await pair.call('settings.set', { pairRawWithJpeg: false });
  await pair.index();
  await pair.call('tags.add', { ids: [await pair.id('a.jpg')], tag: 'Printed' });
  await pair.call('tags.add', { ids: [await pair.id('a.dng')], tag: 'Negative' });
  await pair.call('photos.rate', { ids: [await pair.id('a.jpg')], rating: 4 });
  await pair.call('settings.set', { pairRawWithJpeg: true });
  const [, printed] = await pair.call('tags.list', {});
  expect(await pair.names({ notTagIds: [printed.id] })).toEqual([]);
  expect(await pair.names({ unrated: true })).toEqual([]);
  expect(await pair.names({ text: 'unrated' })).toEqual([]);
  expect(await pair.names({ text: 'photos' })).toEqual(['a.jpg']);
  const offers = await pair.call('filters.complete', { filter: { kind: 'photo', text: 'neg' } });
  expect(offers).toMatchObject([{ label: 'Negative', photos: 1 }]);
});

describe('smart albums', () => {
  const listed = async (from = library) =>
    Object.fromEntries((await from.call('smartAlbums.list', {})).map(({ name, filter }) => [name, filter]));

  test('have names of their own, and undo takes back each change', async () => {
    const { id } = await call('smartAlbums.save', { name: 'Best', filter: { minRating: 5 } });
    await expect(call('smartAlbums.save', { name: 'BEST', filter: {} })).rejects.toThrow('already a smart album');
    await call('smartAlbums.save', { id, name: 'Good', filter: { minRating: 3 } });
    await call('smartAlbums.delete', { id });
    await expect(call('smartAlbums.save', { id, name: 'Good', filter: {} })).rejects.toThrow('no longer exists');
    for (const albums of [{ Good: { minRating: 3 } }, { Best: { minRating: 5 } }, {}]) {
      await call('history.undo', {});
      expect(await listed()).toEqual(albums);
    }
  });

  test('follow a merged tag and a moved folder, and survive a restore and a JSON export', async () => {
    const [{ id }] = await call('folders.list', {});
    await call('smartAlbums.save', { name: 'Others', filter: { anyTagIds: [tags.People], notTagIds: [tags.Annabel] } });
    await call('smartAlbums.save', { name: 'Trip', filter: { folder: { id, subpath: 'New York' } } });
    await call('tags.rename', { id: tags.Annabel, to: 'Beach' });
    renameSync(library.at('New York'), library.at('NYC'));
    await library.index();
    const [{ name }] = await call('backups.make', {});
    await call('smartAlbums.delete', { id: (await call('smartAlbums.list', {}))[0].id });
    await call('backups.restore', { name });
    expect(await found((await listed()).Others)).toEqual(['forum']);
    expect(await found((await listed()).Trip)).toEqual(['taxi']);
    expect(await found({ cameras: ['EOS 5D'] })).toEqual(['forum', 'tiber']);

    const path = join(library.base, 'export.json');
    await call('data.export', { path });
    const other = temporaryLibrary();
    for (const photo of ['forum.jpg', 'trevi.jpg', 'sand.jpg']) copyFileSync(library.at(photo), other.at(photo));
    await other.index();
    await other.call('tags.add', { ids: [await other.id('forum.jpg')], tag: ['So', 'That', 'Ids', 'Differ'] });
    await other.call('data.import', { path });
    await other.call('data.import', { path });
    expect(Object.keys(await listed(other))).toEqual(['Others', 'Trip']);
    expect(await other.names((await listed(other)).Others)).toEqual(['forum.jpg']);
    expect(await other.names((await listed(other)).Trip)).toEqual([]);
  });
});
