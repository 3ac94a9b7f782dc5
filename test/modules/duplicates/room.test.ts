import { expect, onTestFinished, test, vi } from 'vitest';
import { photoCount } from '../../../src/main/modules/duplicates/records.ts';
import { StoreCache } from '../../../src/main/modules/storeCache.ts';
import { temporaryLibrary } from '../../support/library.ts';

vi.mock('../../../src/main/modules/duplicates/records.ts', { spy: true });

test('the first search among many photos makes room, also after one among few', async () => {
  const library = temporaryLibrary();
  const makeRoom = vi.spyOn(StoreCache.prototype, 'makeRoom');
  onTestFinished(() => makeRoom.mockRestore());
  const calls: number[] = [];
  for (const [seed, count] of [10, 100_000, 100_001].entries()) {
    await library.write(`${seed}.jpg`, { seed });
    await library.index();
    vi.mocked(photoCount).mockReturnValue(count);
    await library.call('duplicates.find', {});
    calls.push(makeRoom.mock.calls.length);
  }
  expect(calls).toEqual([0, 1, 1]);
});
