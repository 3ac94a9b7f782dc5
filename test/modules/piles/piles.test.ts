import { basename } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { clusteredVectors } from '../../../bench/common/clusteredVectors.ts';
import { makePiles, splitPile } from '../../../src/main/modules/piles/algorithm/grouping.ts';
import { type PageFacts, pageKindOf } from '../../../src/main/modules/piles/algorithm/pages.ts';
import { runCli } from '../../support/cli.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeSubjects } from './support.ts';

const library = makeLibrary();
const { call } = library;
beforeAll(async () => {
  await writeSubjects(library.photos);
  await library.index();
});
afterAll(() => library.dispose());

const namesOf = async (ids: number[]) => (await call('photos.get', { ids })).map(({ name }) => name).sort();
const numbered = (stem: string, count: number) => Array.from({ length: count }, (_, at) => `${stem}${at + 1}.jpg`);
const idsOf = (names: string[]) => Promise.all(names.map(library.id));

test('photos are piled by look, the largest pile first, and screenshots and documents apart', async () => {
  const { piles, rest, features } = await call('piles.find', {});
  expect(await Promise.all(piles.map(({ ids }) => namesOf(ids)))).toEqual([
    numbered('red', 7),
    numbered('green', 6),
    numbered('blue', 5),
    ['Screenshot of the sky.png', 'window1.png', 'window2.jpg'],
    ['scan1.png', 'scan2.jpg'],
  ]);
  expect({ rest, features }).toEqual({ rest: [], features: 'classic' });
  const names = await call('piles.names', { piles });
  expect(names.map((name) => name?.name)).toEqual([undefined, undefined, undefined, 'Screenshots', 'Documents']);
});

test('tagged photos are left out, and too few for a pile are the rest', async () => {
  await call('tags.add', { ids: await idsOf(numbered('blue', 3)), tag: 'Blue' });
  const { piles, rest } = await call('piles.find', {});
  await call('history.undo', {});
  expect(piles).toHaveLength(4);
  expect(await namesOf(rest)).toEqual(['blue4.jpg', 'blue5.jpg']);
});

test('a pile like the photos of a tag is named after it', async () => {
  await call('tags.add', { ids: await idsOf(numbered('red', 4)), tag: 'Colours/Red' });
  const { piles } = await call('piles.find', {});
  const names = await call('piles.names', { piles });
  await call('history.undo', {});
  const named = piles.filter((_, index) => names[index]?.name === 'Colours/Red');
  expect(await Promise.all(named.map(({ ids }) => namesOf(ids)))).toEqual([['red5.jpg', 'red6.jpg', 'red7.jpg']]);
});

test('a mixed pile splits into its subjects, and finds the pile most like it', async () => {
  const [red, green] = [await idsOf(numbered('red', 7)), await idsOf(numbered('green', 6))];
  const parts = await call('piles.split', { ids: [...green, ...red] });
  expect(await Promise.all(parts.map(namesOf))).toEqual([numbered('red', 7), numbered('green', 6)]);
  expect(await call('piles.alike', { ids: red.slice(1), covers: [green[0], red[0]] })).toEqual([red[0], green[0]]);
  expect(await call('piles.split', { ids: [red[0]] })).toEqual([[red[0]]]);
});

test('the command takes filters', async () => {
  const { stdout } = await runCli(['--library', library.libraryFolder, 'piles', '--text', 'green', '--json']);
  const [pile, ...others] = JSON.parse(stdout).piles;
  expect(others).toEqual([]);
  expect(pile.name).toBeNull();
  expect(pile.paths.map((path) => basename(path)).sort()).toEqual(numbered('green', 6));
});

test('an empty library has no piles', async () => {
  const empty = temporaryLibrary();
  expect(await empty.call('piles.find', {})).toMatchObject({ piles: [], rest: [] });
  expect(await empty.call('piles.names', { piles: [{ ids: [] }, { ids: [99] }] })).toEqual([null, null]);
});

test('a stray comes last in its pile, and equal photos do not split', async () => {
  const vectors = [...clusteredVectors([0], 64, 0.3), ...clusteredVectors(Array(9).fill(0), 64, 0.9)];
  const [pile] = await makePiles(vectors.length, (row) => vectors[row], 'learned');
  expect(pile).toHaveLength(10);
  expect(pile.at(-1)).toBe(0);
  expect(splitPile([0, 1, 2], () => vectors[0])).toEqual([[0, 1, 2]]);
});

test.each<[Partial<PageFacts>, boolean, string | undefined]>([
  [{ name: 'Capture d’écran 2024.png' }, false, 'screenshots'],
  [{ name: 'screenshot of a cat.jpg' }, true, undefined],
  [{ type: 'png', print: 40 }, false, 'screenshots'],
  [{ type: 'png' }, false, undefined],
  [{ print: 40 }, false, undefined],
  [{ print: 200 }, true, 'documents'],
])('%o, from a camera: %s, is %s', (facts, hasCamera, kind) => {
  const photo = { name: 'IMG_1.jpg', type: 'jpeg', width: 1170, height: 2532, print: 0 } as const;
  expect(pageKindOf({ ...photo, ...facts }, () => hasCamera)).toBe(kind);
});
