import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { destination, layOutPage } from '../../src/renderer/review/pageLayout.ts';
import { questionsOf } from '../../src/renderer/suggestions/questions.ts';

test('a page fits its room, holds the first of both kinds, and can be walked by key', async () => {
  const [count, side] = [fc.nat(100), fc.integer({ min: 200, max: 2500 })];
  await fc.assert(
    fc.property(count, count, side, side, (doubts, certainties, width, height) => {
      const doubtful = Array.from({ length: doubts }, (_, index) => index + 1);
      const sure = Array.from({ length: certainties }, (_, index) => index + 1000);
      const layout = layOutPage({ doubtful, sure }, { width, height });
      expect(layout.rows.length * layout.rowHeight).toBeLessThan(height);
      expect([layout.doubtful[0], layout.sure[0]]).toEqual([doubtful[0], sure[0]]);
      const page = layout.rows.flat();
      expect(page).toEqual([...layout.doubtful, ...layout.sure]);
      expect(page.slice(0, -1).map((id) => destination(layout, id, 'Right'))).toEqual(page.slice(1));
      expect(page).toEqual(expect.arrayContaining(page.map((id) => destination(layout, id, 'Down'))));
    }),
  );
});

test('the good matches that arrived since the last review come first', () => {
  const strengths = [
    [1, 0.9],
    [11, 0.8],
    [2, 0.51],
    [12, 0.505],
    [13, 0.4],
  ];
  const matches = strengths.map(([id, strength]) => ({ id, strength }));
  const suggestions = { matches, good: 4, unsure: [], answers: 0, newAfter: 10 };
  expect(questionsOf(suggestions as any, false)).toEqual({ sure: [11, 1], doubtful: [12, 2, 13] });
});
