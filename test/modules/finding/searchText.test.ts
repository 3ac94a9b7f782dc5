import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filterInput } from '../../../src/shared/contract/browse.ts';
import { isScreenshot } from '../../../src/shared/screenshots.ts';
import { customsOf } from '../../../src/shared/searchText/customs.ts';
import { piecesOf, textOf } from '../../../src/shared/searchText/pieces.ts';

const TODAY = new Date(2024, 0, 1, 12);
const partsOf = (text: string, locale = 'en-GB') =>
  piecesOf(text, TODAY, customsOf(locale)).map((piece) => piece.part ?? piece.text);
const during = (from: string, to = from) => ({ from, to });

test.for<[string, ...unknown[]]>([
  ['Rome May 2014', 'Rome', during('2014-05')],
  ['videos 2023', { kind: 'video' }, during('2023')],
  ['14 May 2014', during('2014-05-14')],
  ['sept. 3rd, 2014', during('2014-09-03')],
  ['2014/5/4', during('2014-05-04')],
  ['14/05/2014 5/14/2014 14.5.2014', during('2014-05-14'), during('2014-05-14'), during('2014-05-14')],
  ['05/2014 to 1-6-2014', during('2014-05', '2014-06-01')],
  ['31/04/2014 14/14/2014 1/2-2014 05-2014', '31/04/2014', '14/14/2014', '1/2-2014', '05-2014'],
  ['Rome summer 2014', 'Rome', during('2014-06', '2014-08')],
  ['winter of 2014', during('2013-12', '2014-02')],
  ['winter 2014/15', during('2014-12', '2015-02')],
  ['last winter last fall', during('2022-12', '2023-02'), during('2023-09', '2023-11')],
  ['after spring 2014', { from: '2014-06' }],
  ['spring 2014 to autumn 2015', during('2014-03', '2015-11')],
  ['summer house', 'summer', 'house'],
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

test('the user’s region decides the order of day and month, and when summer is', () => {
  expect(partsOf('4/5/2014')).toEqual([during('2014-05-04')]);
  expect(partsOf('4/5/2014 4.5.2014', 'en-US')).toEqual([during('2014-04-05'), during('2014-05-04')]);
  expect(partsOf('summer 2014 winter 2014', 'en-AU')).toEqual([
    during('2013-12', '2014-02'),
    during('2014-06', '2014-08'),
  ]);
});

test('no word is lost, and every part is one that the contract takes', async () => {
  const words =
    'May feb 30 31 0 5 stars 2014 2023 2014-13 2023-2 1850 to before after last year - no place x winter of 0/0/2014 2/30/2014'.split(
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
