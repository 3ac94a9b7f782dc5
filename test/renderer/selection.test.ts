import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clearSelection, PhotoList, selectedIds, useSelection } from '../../src/renderer/navigation/selection.ts';

test('whatever is selected and however two lists change, the selection is of photos that its list shows', async () => {
  const id = fc.integer({ min: 1, max: 6 });
  const ids = fc.uniqueArray(id);
  const step = fc.oneof(
    ids.map((some) => (list: PhotoList) => list.show(some)),
    ids.map((some) => (list: PhotoList) => list.select(some)),
    id.map((one) => (list: PhotoList) => list.toggle(one)),
    fc.tuple(id, fc.boolean()).map((range) => (list: PhotoList) => list.selectRange(...range)),
    fc.constant((list: PhotoList) => list.activate()),
  );
  await fc.assert(
    fc.property(ids, ids, fc.array(fc.tuple(fc.nat(1), step), { size: 'medium' }), (left, right, steps) => {
      clearSelection();
      const lists = [new PhotoList(left), new PhotoList(right)];
      for (const [side, run] of steps) {
        run(lists[side]);
        const { list, ids, focus, pivot } = useSelection.getState();
        expect([...ids, focus, pivot].filter((one) => one !== null && !list?.ids.includes(one))).toEqual([]);
      }
    }),
  );
});

test('the next photo takes over from one that leaves, then the last, then none', () => {
  const list = new PhotoList([1, 2, 3, 4]);
  list.select([2]);
  const after = (ids: number[]) => {
    list.show(ids);
    return selectedIds();
  };
  expect([after([1, 4]), after([1]), after([9]), after([1])]).toEqual([[4], [1], [], []]);
});
