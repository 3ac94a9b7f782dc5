import { cpSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../../src/main/library/open.ts';
import { readLesson } from '../../../src/main/modules/suggestions/lesson.ts';
import { flatten } from '../../../src/shared/trees.ts';
import { packet } from '../../media/packets.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { plantFaces } from '../../support/faces.ts';
import { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

const library = makeLibrary();
const { call } = library;
const of = { red: [] as number[], blue: [] as number[] };
const HUES = { red: 0, blue: 240 };
const write = (name: string, hue: number, seed: number) => library.write(name, { hue, seed, width: 120, height: 80 });

const idOf = async (path: string) => flatten(await call('tags.list', {})).find((tag) => tag.path === path)!.id;
const suggested = (tagId: number) => call('suggestions.forTag', { tagId, top: 100 });

async function tag(path: string, ids: number[]) {
  await call('tags.add', { ids, tag: path });
  return idOf(path);
}

function lessonOf(tagId: number) {
  const db = openDatabase(libraryPathsIn(library.libraryFolder));
  const lesson = readLesson(db, tagId);
  db.connection.close();
  return lesson;
}

beforeAll(async () => {
  const names = Array.from({ length: 40 }, (_, seed) => (seed < 28 ? 'red' : 'blue'));
  await Promise.all(names.map((name, seed) => write(`${name}${seed}.jpg`, HUES[name], seed)));
  await library.index('classic');
  for (const [seed, name] of names.entries()) of[name].push(await library.id(`${name}${seed}.jpg`));
});
beforeEach(async () => {
  for (const { id } of await call('tags.list', {})) await call('tags.delete', { id });
});
afterAll(() => library.dispose());

test('a subject that fills most of the library has something in common', async () => {
  const { obstacle, matches, good } = await suggested(await tag('Red', of.red.slice(0, 6)));
  expect(obstacle).toBeUndefined();
  expect(good).toBeGreaterThan(0);
  expect(of.red).toEqual(expect.arrayContaining(matches.slice(0, good).map(({ id }) => id)));
});

test('taking a tag off all its photos turns none down, though one in the trash has it', async () => {
  const tagId = await tag('Red', of.red.slice(-4));
  await call('files.trash', { ids: of.red.splice(-1) });
  await call('tags.remove', { ids: of.red, tag: 'Red' });
  expect((await suggested(tagId)).answers).toBe(0);
});

test('a box turns with its photo', async () => {
  const source = { photoId: of.red[0] };
  const { id } = await call('suggestions.teach', {
    tag: 'Thing',
    like: [{ source, region: { rect: [0, 0, 0.5, 0.25] } }],
  });
  writeFile(library.at('red0.jpg.xmp'), packet('tiff:Orientation="6"'));
  await library.index('classic');
  expect([...lessonOf(id).boxes.values()]).toEqual([{ source, region: { rect: [0.75, 0, 0.25, 0.5] } }]);
});

test('the duplicate that is kept takes over the answers', async () => {
  cpSync(library.at('red5.jpg'), library.at('copy.jpg'));
  await library.index('classic');
  const [tagId, keep] = [await tag('Red', of.red.slice(0, 3)), await library.id('copy.jpg')];
  await call('suggestions.answer', { tagId, no: [of.red[5]] });
  await call('duplicates.resolve', { keep, trash: of.red.splice(5, 1) });
  expect(lessonOf(tagId).photos.negative).toContain(keep);
});

test('a stack whose RAW alone has a tag teaches it, and is not left to sort', async () => {
  writeFile(library.at('blue30.dng'), await rawFile({ previews: [900] }));
  await library.index('classic');
  const tagId = await tag('Blue', [await library.id('blue30.dng')]);
  const cover = await library.id('blue30.jpg');
  const { obstacle, matches } = await suggested(tagId);
  expect([obstacle, of.blue.includes(matches[0].id)]).toEqual([undefined, true]);
  expect(matches.map(({ id }) => id)).not.toContain(cover);
  expect((await call('piles.untagged', {})).ids).not.toContain(cover);
});

test('a tag that gains nothing from an import is not counted again after a restart', async () => {
  const [red, blue] = [await tag('Red', of.red.slice(0, 20)), await tag('Blue', of.blue.slice(0, 10))];
  await write('new.jpg', HUES.blue, 100);
  await library.index('classic');
  expect(await call('suggestions.countNew', {})).toEqual([{ tagId: blue, photos: 1 }]);
  const db = openDatabase(libraryPathsIn(library.libraryFolder));
  const done = db.values('SELECT tag_id FROM tag_reviews WHERE last_photo_id = ?', await library.id('new.jpg'));
  db.connection.close();
  expect(done).toEqual([red]);
});

test('a person is not suggested for photos that only look like theirs', async () => {
  const names = [28, 29, 31, 32, 33, 34, 35, 36].map((seed) => `blue${seed}.jpg`);
  plantFaces(library.libraryFolder, Object.fromEntries(names.map((name) => [name, [{ who: 1 }]])));
  await library.index('classic');
  const [{ id }] = await call('people.list', {});
  await call('people.name', { id, name: 'Ann' });
  await write('stranger.jpg', HUES.blue, 101);
  await library.index('classic');
  expect(await suggested(await idOf('People/Ann'))).toMatchObject({ obstacle: 'person', good: 0 });
  expect(await call('suggestions.likelyTags', { groups: [[await library.id('stranger.jpg')]] })).toEqual([[]]);
  expect(await call('suggestions.countNew', {})).toEqual([]);
});
