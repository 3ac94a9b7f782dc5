import { expect, test } from 'vitest';
import { choiceFor } from '../../src/renderer/duplicates/state.ts';
import type { DuplicateGroup } from '../../src/shared/contract/duplicates.ts';

test('a file that stops being spare is kept again, whatever the user decided on the others', () => {
  const group: DuplicateGroup = { kind: 'copy', ids: [1, 2, 3], best: 1, spare: [2, 3], spareBytes: 0 };
  choiceFor(group).toggle(3);
  expect(choiceFor(group).others).toEqual([2]);
  expect(choiceFor({ ...group, spare: [3] }).others).toEqual([]);
  choiceFor(group).keepOnly(3);
  expect(choiceFor({ ...group, spare: [] }).others).toEqual([1, 2]);
});
