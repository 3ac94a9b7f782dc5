import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  groupNames,
  groupsOf,
  keyOf,
  photoExample,
  photoIdOf,
  withExamples,
} from '../../src/renderer/search/query/groups.ts';
import { type Search, search as searchSchema } from '../../src/shared/contract/searches.ts';

test('an example stands once, in the group where it was last put', async () => {
  const placing = fc.tuple(fc.array(fc.integer({ min: 1, max: 6 })), fc.constantFrom(...groupNames, null));
  await fc.assert(
    fc.property(fc.array(placing), (placings) => {
      const empty: Search = { kind: 'examples', query: {} };
      const groups = groupsOf(
        placings.reduce((search: Search, [ids, group]) => withExamples(search, ids.map(photoExample), group), empty),
      );
      for (const group of groupNames) {
        const expected = [1, 2, 3, 4, 5, 6].filter(
          (id) => placings.findLast(([ids]) => ids.includes(id))?.[1] === group,
        );
        expect(groups[group].map(photoIdOf).sort()).toEqual(expected);
      }
    }),
  );
});

test('a search means the same after saving has filled in its defaults', () => {
  const searches: Search[] = [
    { kind: 'examples', query: { unlike: [{ phrase: 'auto' }], like: [photoExample(1)] } },
    { kind: 'pattern', query: { region: { quadrants: { '03': 1, '00': 0.5 } }, source: { photoId: 1 } } },
    { kind: 'canvas', query: { parts: [{ source: { photoId: 1 }, rect: [0, 0, 1, 1], at: [0, 0, 0.5, 1] }] } },
  ];
  for (const search of searches) expect(keyOf(searchSchema.parse(search))).toBe(keyOf(search));
  expect(keyOf({ phrase: 'auto' })).toContain('auto');
});
