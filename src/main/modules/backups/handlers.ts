import { readFile } from 'node:fs/promises';
import type { backupsCalls } from '../../../shared/contract/backups.ts';
import { listBackups } from '../../library/backups.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { userDataText } from './jsonExport.ts';
import { exportUserData, importUserData } from './jsonFile.ts';
import { restoreBackup } from './restore.ts';

export function backupsHandlers(context: EngineContext): HandlersOf<typeof backupsCalls> {
  const { db, history, indexer, libraryPaths } = context;
  return {
    'backups.list': () => listBackups(libraryPaths),

    async 'backups.make'() {
      await context.workers.run('backUp', { libraryPaths, reason: 'manual' });
      context.announce('settings');
      return listBackups(libraryPaths);
    },

    'backups.restore'({ name }) {
      restoreBackup(db, libraryPaths, name);
      history.clear();
      indexer.requestScan();
    },

    'data.export': ({ path }) => exportUserData(context, path),
    'data.import': ({ path }) =>
      importUserData(context, path, async () => new TextDecoder().decode(await readFile(path))),
    'data.exportText': () => ({ text: userDataText(context) }),
    'data.importText': ({ name, text }) => importUserData(context, name, async () => text),
  };
}
