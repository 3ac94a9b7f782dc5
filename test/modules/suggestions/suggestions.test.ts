import { cpSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { runCommand } from '../../../src/main/hosts/cli/program.ts';
import type { Session } from '../../../src/main/hosts/cli/session.ts';
import { DAY_MS } from '../../../src/main/library/backups.ts';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../../src/main/library/open.ts';
import { forgetOutsidePictures } from '../../../src/main/library/outside.ts';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { flatten } from '../../../src/shared/trees.ts';
import { makeLibrary, type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { writePhoto } from '../../support/pictures.ts';

const HUES = { red: 0, yellow: 60, green: 120, cyan: 180, blue: 240, pink: 300 };
const EACH = 12;
const library = makeLibrary();
const { call } = library;
const of = {} as Record<keyof typeof HUES, number[]>;
const sorted = (ids: number[]) => ids.toSorted((a, b) => a - b);

const idOf = async (path: string, from: TestLibrary = library) =>
  flatten(await from.call('tags.list', {})).find((tag) => tag.path === path)!.id;
const tagged = async (tagId: number) => sorted((await call('photos.layout', { filter: { tagIds: [tagId] } })).ids);

async function tag(path: string, ids: number[]) {
  await call('tags.add', { ids, tag: path });
  return idOf(path);
}

async function suggested(tagId: number, from: TestLibrary = library) {
  const answer = await from.call('suggestions.forTag', { tagId, top: 1000 });
  const ids = answer.matches.map(({ id }) => id);
  return { ...answer, ids, sure: ids.slice(0, answer.good) };
}

beforeAll(async () => {
  const names = Object.entries(HUES).flatMap(([name, hue]) =>
    Array.from({ length: EACH }, (_, index) => ({ name, hue, file: `${name}${index}.jpg` })),
  );
  await Promise.all(names.map(({ file, hue }, seed) => library.write(file, { hue, seed, width: 120, height: 80 })));
  await library.index('classic');
  for (const { name, file } of names) of[name] = [...(of[name] ?? []), await library.id(file)];
});
beforeEach(async () => {
  for (const { id } of await call('tags.list', {})) await call('tags.delete', { id });
});
afterAll(() => library.dispose());

test('a tag suggests its like, learns from answers, and tags nothing unasked', async () => {
  const tagId = await tag('Green', of.green.slice(0, 4));
  const first = await suggested(tagId);
  expect(first.good).toBeGreaterThan(0);
  expect(of.green).toEqual(expect.arrayContaining(first.sure));
  expect(new Set(first.unsure.map(({ id }) => id)).size).toBeGreaterThanOrEqual(20);
  expect(await tagged(tagId)).toEqual(sorted(of.green.slice(0, 4)));

  const asked = first.unsure.slice(0, 6).map(({ id }) => id);
  const [yes, no] = [true, false].map((isGreen) => asked.filter((id) => of.green.includes(id) === isGreen));
  await call('suggestions.answer', { tagId, yes, no });
  const second = await suggested(tagId);
  expect([...second.ids, ...second.unsure.map(({ id }) => id)].filter((id) => asked.includes(id))).toEqual([]);
  expect(sorted([...(await tagged(tagId)), ...second.sure])).toEqual(sorted(of.green));
});

test('a photo that is turned down pushes its like down, and one that is skipped is not asked about again', async () => {
  const tagId = await tag('Warm', [...of.red.slice(0, 3), of.yellow[0]]);
  const yellowness = async () =>
    (await suggested(tagId)).matches
      .filter(({ id }) => of.yellow.slice(4).includes(id))
      .reduce((sum, { strength }) => sum + strength, 0);
  const before = await yellowness();
  await call('suggestions.answer', { tagId, no: of.yellow.slice(1, 4), skip: [of.red[5]] });
  expect(await yellowness()).toBeLessThan(0.8 * before);
  expect((await suggested(tagId)).ids).not.toContain(of.red[5]);

  await call('suggestions.forget', { tagId });
  expect(await yellowness()).toBe(before);
});

test('one undo takes back a page, and a page that is sent twice counts once', async () => {
  const tagId = await tag('Blue', of.blue.slice(0, 3));
  const before = await suggested(tagId);
  const page = { tagId, yes: of.blue.slice(3, 6), no: [of.cyan[0], of.blue[0]], skip: [of.pink[0]] };
  expect(await call('suggestions.answer', page)).toEqual({
    changed: 6,
    label: 'Tagged 3 photos Blue, turned down 2, skipped 1',
  });
  expect(await call('suggestions.answer', page)).toMatchObject({ changed: 0 });
  expect(await tagged(tagId)).toEqual(sorted(of.blue.slice(1, 6)));
  await call('history.undo', {});
  expect(await suggested(tagId)).toEqual({ ...before, ms: expect.any(Number) });
  await expect(call('suggestions.answer', { tagId, yes: [1], no: [1] })).rejects.toThrow('only one answer');
});

test('a photo that loses the tag is not suggested again, unless the tag came off them all', async () => {
  const tagId = await tag('Red', of.red.slice(0, 5));
  await call('tags.remove', { ids: [of.red[0]], tag: 'Red' });
  expect((await suggested(tagId)).ids).not.toContain(of.red[0]);
  await call('tags.remove', { ids: of.red, tag: 'Red' });
  expect(await suggested(tagId)).toMatchObject({ obstacle: 'no-examples', good: 0, unsure: [] });
  await tag('Red', [of.red[0]]);
  expect(await suggested(tagId)).toMatchObject({ answers: 0, ids: expect.arrayContaining(of.red.slice(1)) });
});

test('a tag of one photo, of all photos, or with nothing in common answers sensibly', async () => {
  expect(of.pink).toContain((await suggested(await tag('One', [of.pink[0]]))).ids[0]);
  expect(await suggested(await tag('All', Object.values(of).flat()))).toMatchObject({ matches: [], unsure: [] });

  const toPrint = await tag(
    'To print',
    Object.values(of).map(([first]) => first),
  );
  expect(await suggested(toPrint)).toMatchObject({
    good: 0,
    obstacle: 'nothing-in-common',
    notes: [expect.stringContaining('nothing in common')],
  });
  const [likely] = await call('suggestions.likelyTags', { groups: [of.red.slice(1)] });
  expect(likely.map(({ id }) => id)).not.toContain(toPrint);
});

test('a tag learns from the tags below it, and keeps to a filter', async () => {
  await tag('Colours/Cyan', of.cyan.slice(0, 4));
  const { id: albumId } = await call('albums.create', { name: 'Some', ids: [of.cyan[0], of.cyan[7], of.red[0]] });
  const { matches } = await call('suggestions.forTag', { tagId: await idOf('Colours'), filter: { albumId } });
  expect(matches.map(({ id }) => id)).toEqual([of.cyan[7], of.red[0]]);
});

test('the likely tags of some photos leave out those that they all have or were refused', async () => {
  const [green, blue] = [await tag('Green', of.green.slice(0, 6)), await tag('Blue', of.blue.slice(0, 6))];
  await call('suggestions.answer', { tagId: blue, no: [of.blue[11]] });
  const groups = [of.green.slice(6), of.blue.slice(6, 9), of.green.slice(0, 2), [of.blue[11]], []];
  const likely = await call('suggestions.likelyTags', { groups });
  expect(likely.map((tags) => tags.map(({ id }) => id))).toEqual([[green], [blue], [], [], []]);
});

test('the command line suggests and rejects', async () => {
  await tag('Green', of.green.slice(0, 8));
  const session = { engine: async () => library.engine } as unknown as Session;
  const run = async (...args: string[]) => (await runCommand(['tag', ...args], session)).report?.json as any;
  const { results, good, unsure } = await run('suggest', 'green');
  expect(results.slice(0, good).map(({ path }) => basename(path))).toContain('green9.jpg');
  expect(unsure.length).toBeGreaterThanOrEqual(20);
  expect(await run('reject', 'Green', unsure[0], unsure[1])).toEqual({ changed: 2 });
  expect((await run('suggest', 'Green', '--top', '3')).unsure).not.toContain(unsure[0]);
  await expect(run('suggest', 'Purple')).rejects.toThrow('There is no tag');
});

test('two tags go on in one step', async () => {
  const { label } = await call('tags.add', { ids: of.red.slice(0, 2), tag: ['Venice', 'holiday', 'VENICE'] });
  expect(label).toBe('Tagged 2 photos Venice, holiday');
  await call('history.undo', {});
  expect(await call('tags.list', {})).toEqual([]);
});

const box: Rect = [0.2, 0.2, 0.5, 0.5];

test('a box tags its photo, and finds the thing with an outline', async () => {
  const like = [{ source: { photoId: of.yellow[0] }, region: { rect: box } }];
  const { id } = await call('suggestions.teach', { tag: 'Thing', like });
  expect(await tagged(id)).toEqual([of.yellow[0]]);
  for (const _ of ['from the box alone', 'with an answer']) {
    const [best] = (await suggested(id)).matches;
    expect([of.yellow.includes(best.id), best.rect?.length]).toEqual([true, 4]);
    await call('suggestions.answer', { tagId: id, yes: [best.id], no: [of.green[0]] });
  }
  const speck = [{ source: { photoId: of.red[0] }, region: { rect: [0, 0, 0.01, 0.01] as Rect } }];
  await expect(call('suggestions.teach', { tag: 'Speck', like: speck })).rejects.toThrow('too small');
  expect(await call('tags.list', {})).toHaveLength(1);
});

test('what a tag was taught follows a merge, and survives undo, a restore, a move and a JSON export', async () => {
  const path = await writePhoto(join(library.base, 'outside.jpg'), { hue: HUES.pink, seed: 500 });
  const { source } = await call('pictures.import', { file: { path } });
  const example = (photoId: number) => ({ source: { photoId } });
  const { id: rose } = await call('suggestions.teach', {
    tag: 'Rose',
    like: [{ source }, { ...example(of.pink[0]), region: { rect: box } }, example(of.pink[1])],
    unlike: [example(of.red[0])],
    neutral: [example(of.blue[0])],
  });
  const lessonOf = (from: TestLibrary) => {
    const db = openDatabase(libraryPathsIn(from.libraryFolder));
    if (db.value('SELECT 1 FROM tags')) forgetOutsidePictures(db, Date.now() + DAY_MS);
    const rows = db.values(`SELECT path || ' ' || what FROM tags JOIN (
      SELECT tag_id, answer || ' ' || name AS what FROM tag_answers JOIN photos ON id = photo_id
      UNION ALL SELECT tag_id, width || ' ' || name FROM tag_boxes JOIN (SELECT id, name FROM photos) ON id = photo_id
      UNION ALL SELECT tag_id, tray || ' ' || name FROM tag_examples JOIN outside_pictures ON instr(example, hash)
    ) ON tag_id = id ORDER BY 1`);
    db.connection.close();
    return rows;
  };
  const lesson = (name: string) =>
    ['0.5 pink0.jpg', 'like outside.jpg', 'no red0.jpg', 'skip blue0.jpg'].map((row) => `${name} ${row}`);
  expect(lessonOf(library)).toEqual(lesson('Rose'));

  const pink = await tag('Pink', [of.pink[2]]);
  await call('suggestions.answer', { tagId: pink, no: [of.red[0]] });
  await call('tags.rename', { id: rose, to: 'Pink' });
  expect(lessonOf(library)).toEqual(lesson('Pink'));
  await call('history.undo', {});
  expect(lessonOf(library)).toEqual(['Pink no red0.jpg', ...lesson('Rose')]);
  await call('history.redo', {});

  const [backup] = await call('backups.make', {});
  await call('tags.delete', { id: pink });
  expect(lessonOf(library)).toEqual([]);
  await call('history.undo', {});
  expect(lessonOf(library)).toEqual(lesson('Pink'));
  await call('suggestions.forget', { tagId: pink });
  await call('backups.restore', { name: backup.name });
  await call('tags.rename', { id: pink, to: 'Magenta' });
  await library.write('moved/new.jpg', { hue: HUES.blue, seed: 600 });
  renameSync(library.at('red0.jpg'), library.at('moved/red0.jpg'));
  await library.index('classic');
  expect(lessonOf(library)).toEqual(lesson('Magenta'));

  const file = join(library.base, 'export.json');
  await call('data.export', { path: file });
  const other = temporaryLibrary();
  for (const name of ['pink0.jpg', 'pink5.jpg', 'moved/red0.jpg', 'blue0.jpg', 'green0.jpg'])
    cpSync(library.at(name), other.at(basename(name)));
  await other.index('classic');
  for (const _ of [1, 2]) await other.call('data.import', { path: file });
  expect(lessonOf(other)).toEqual(lesson('Magenta'));
  expect((await suggested(await idOf('Magenta', other), other)).ids[0]).toBe(await other.id('pink5.jpg'));
});

test('after an import, a tag counts its new suggestions until they are answered or seen', async () => {
  const [tagId] = [await tag('Green', of.green.slice(0, 9)), await tag('Red', of.red.slice(0, 9))];
  expect(await call('suggestions.countNew', {})).toEqual([]);
  for (const seed of [700, 701, 702])
    await library.write(`${seed}.jpg`, { hue: HUES.green, seed, width: 120, height: 80 });
  await library.index('classic');
  expect(await call('suggestions.countNew', {})).toEqual([{ tagId, photos: 3 }]);
  await call('suggestions.answer', { tagId, yes: [await library.id('700.jpg')] });
  await library.reopen();
  expect(await call('suggestions.countNew', {})).toEqual([{ tagId, photos: 2 }]);
  await call('suggestions.markReviewed', { tagId });
  expect(await call('suggestions.countNew', {})).toEqual([]);
});
