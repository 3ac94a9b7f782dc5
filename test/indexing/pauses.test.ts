import { expect, test } from 'vitest';
import { temporaryLibrary } from '../support/library.ts';
import { giveModel, hasModel } from '../support/model.ts';

test.skipIf(!hasModel)('a model’s stage stays paused across a restart, until it is resumed', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index('classic');
  await library.call('index.pause', { stage: 'subject', paused: true });
  await library.reopen(() => giveModel(library.libraryFolder), { mode: 'watch' });
  await library.index('classic');
  const progress = async () => (await library.call('status', {})).progress;
  await expect.poll(progress).toMatchObject([{ stage: 'subject', paused: true, done: 0, total: 1 }]);

  await library.call('index.pause', { stage: 'subject', paused: false });
  await expect.poll(progress).toEqual([]);
});
