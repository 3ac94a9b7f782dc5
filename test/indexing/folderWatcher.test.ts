import { renameSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watcherScript } from '../../src/main/engine/workerScript.ts';
import { FolderWatcher } from '../../src/main/indexing/scanning/folderWatcher.ts';
import { Db } from '../../src/main/library/db.ts';
import { insertRoot } from '../../src/main/library/folders.ts';
import { migrate } from '../../src/main/library/open.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writePhoto } from '../support/pictures.ts';

test('a drive that is swapped before the first timed check of the drives is scanned again', async () => {
  const { base, photos, libraryFolder } = temporaryLibrary();
  for (const folder of [photos, join(base, 'second')]) await writePhoto(join(folder, 'a.jpg'));
  const db = new Db(new Sqlite(':memory:'));
  migrate(db.connection);
  insertRoot(db, photos);

  let wholeScans = 0;
  const scanner: any = { scan: (_, subpaths) => subpaths === 'all' && wholeScans++ };
  const intervals = vi.spyOn(globalThis, 'setInterval').mockReturnValue(undefined as any);
  const worker = { nodePath: process.execPath, script: watcherScript };
  const watcher = new FolderWatcher({ db, libraryFolder, worker, scanner, pollMs: 60_000 });
  const [[checkDrives]] = intervals.mock.calls;
  intervals.mockRestore();
  onTestFinished(() => watcher.stop());
  watcher.refresh();
  await expect.poll(() => wholeScans).toBe(1);

  renameSync(photos, join(base, 'first'));
  renameSync(join(base, 'second'), photos);
  await checkDrives();
  expect(wholeScans).toBe(2);
});
