import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeLibrary } from '../support/library.ts';

const library = makeLibrary();
const NAMES = ['DSC01273.jpg', 'DSC11273.jpg', '제주도 한라산.jpg', '서울2024여행.jpg'.normalize('NFD')];
const [PADDED, , JEJU, SEOUL] = NAMES;

beforeAll(async () => {
  for (const name of NAMES) await library.write(name);
  await library.index();
});
afterAll(() => library.dispose());

test.for([
  ['1273', PADDED],
  ['01273', PADDED],
  ['dsc012', PADDED],
  ['산', JEJU],
  ['주도', JEJU],
  ['한ㄹ', JEJU],
  ['여행', SEOUL],
  ['울', SEOUL],
])('typing %s finds %s', async ([text, name]) => {
  expect((await library.names({ text })).map((found) => found.normalize())).toEqual([name.normalize()]);
});

test('syllables are found only in their order', async () => {
  expect(await library.names({ text: '산한' })).toEqual([]);
});
