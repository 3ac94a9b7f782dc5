import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filterInput } from '../../../src/shared/contract/browse.ts';
import { isScreenshot } from '../../../src/shared/screenshots.ts';
import { piecesOf, textOf } from '../../../src/shared/searchText/pieces.ts';

const TODAY = new Date(2024, 0, 1, 12);
const partsOf = (text: string) => piecesOf(text, TODAY).map((piece) => piece.part ?? piece.text);
const during = (from: string, to = from) => ({ from, to });

test.for<[string, ...unknown[]]>([
  ['Rome May 2014', 'Rome', during('2014-05')],
  ['videos 2023', { kind: 'video' }, during('2023')],
  ['14 May 2014', during('2014-05-14')],
  ['sept. 3rd, 2014', during('2014-09-03')],
  ['2014/5/4', during('2014-05-04')],
  ['2014-2016', during('2014', '2016')],
  ['May 2014 to 2015', during('2014-05', '2015')],
  ['May to July 2014', during('2014-05', '2014-07')],
  ['Nov - Feb 2015', during('2014-11', '2015-02')],
  ['May 5 stars', { ofAnyYear: '05' }, { minRating: 5 }],
  ['before March 2014', { to: '2014-02' }],
  ['after 31 Dec 2014', { from: '2015-01-01' }],
  ['since last month', { from: '2023-12' }],
  ['yesterday', during('2023-12-31')],
  ['29 February', { ofAnyYear: '02-29' }],
  ['Jan June', 'Jan', { ofAnyYear: '06' }],
  ['5 stars', { minRating: 5 }],
  ['4+ stars four-star ★★', { minRating: 4 }, { minRating: 4 }, { minRating: 2 }],
  ['no stars', { unrated: true }],
  ['6 stars', '6', 'stars'],
  ['1273 2999 2014-02-30', '1273', '2999', '2014-02-30'],
  ['"May 2014" videos', '"May 2014"', { kind: 'video' }],
])('reads %s', ([text, ...parts]) => {
  expect(partsOf(text)).toEqual(parts);
});

test('no word is lost, and every part is one that the contract takes', async () => {
  const words = 'May feb 30 31 0 5 stars 2014 2023 2014-13 2023-2 1850 to before after last year - no place x'.split(
    ' ',
  );
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...words), { maxLength: 9 }), (typed) => {
      const pieces = piecesOf(typed.join(' '), TODAY);
      expect(textOf(pieces)).toBe(typed.join(' '));
      for (const { part } of pieces) filterInput.parse(part);
    }),
    { numRuns: 2000 },
  );
});

test('a screenshot is told by its name or by the size of a screen, and never has a camera', () => {
  const phone = { name: 'IMG_0001.PNG', type: 'png', width: 1170, height: 2532, camera: null } as const;
  expect(isScreenshot(phone)).toBe(true);
  expect(isScreenshot({ ...phone, width: 1920, height: 1080 })).toBe(true);
  expect(isScreenshot({ ...phone, type: 'jpeg', name: 'Bildschirmfoto 3.jpg' })).toBe(true);
  expect(isScreenshot({ ...phone, type: 'jpeg' })).toBe(false);
  expect(isScreenshot({ ...phone, width: 3000, height: 2000 })).toBe(false);
  expect(isScreenshot({ ...phone, camera: 'X100' })).toBe(false);
});
