import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { toErrorData } from '../../../shared/errors.ts';
import { type BackupRequest, backUp, confirmedTime, DAY_MS, isBackupDue } from '../../library/backups.ts';
import { listRoots } from '../../library/folders.ts';
import { readSetting } from '../../library/settings.ts';
import { explainStorageFault } from '../../library/storageFaults.ts';
import { keyOfPreview } from '../../media/fileNames.ts';
import type { EngineContext } from '../context.ts';
import { forgetExpired } from './retention.ts';

const CHECK_EVERY_MS = 60_000;

/** Another process may be using a file that is younger. */
async function removeIfOld(path: string, now: number): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (stats && now - stats.mtimeMs > DAY_MS) await rm(path, { force: true });
}

/** Once a day: a backup, and a sweep of what has expired. */
export function startHousekeeping(context: EngineContext): void {
  const { db, derived, libraryPaths, workers, mode } = context;
  if (libraryPaths.readOnly) return;

  // Backups of the empty library that replaces a damaged one would push the good ones out.
  const isDue = () => isBackupDue(libraryPaths) && listRoots(db).length > 0 && readSetting(db, 'setAsideAs') === null;

  async function sweep(now: number): Promise<void> {
    const wanted = forgetExpired(db, now);
    for await (const { keys } of derived.thumbnailFolders()) {
      for (const key of keys.difference(wanted)) await removeIfOld(derived.thumbnail(key), now);
    }
    for (const folder of [libraryPaths.previews, libraryPaths.faces])
      for (const name of await readdir(folder).catch(() => []))
        if (!wanted.has(keyOfPreview(name))) await removeIfOld(join(folder, name), now);
    for (const folder of [libraryPaths.scratch, libraryPaths.converted])
      for (const name of await readdir(folder).catch(() => [])) await removeIfOld(join(folder, name), now);
  }

  let reported: string | undefined;
  async function backUpAndSweep(makeBackup: () => unknown): Promise<void> {
    try {
      if (!isDue()) return;
      const now = confirmedTime(libraryPaths);
      await makeBackup();
      await sweep(now);
    } catch (cause) {
      const { code, message } = toErrorData(explainStorageFault(cause, libraryPaths));
      if (code === 'engine-stopped' || message === reported) return;
      reported = message;
      context.emit({ type: 'notice', message: `Today’s backup could not be made. ${message}` });
    }
  }

  const request: BackupRequest = { libraryPaths, reason: 'daily' };
  if (mode === 'watch') {
    const timer = setInterval(() => backUpAndSweep(() => workers.run('backUp', request)), CHECK_EVERY_MS);
    context.onClose(() => clearInterval(timer));
  }
  context.onClose(() => db.writes > 0 && backUpAndSweep(() => backUp(request)));
}
