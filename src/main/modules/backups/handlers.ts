import type { backupsCalls } from '../../../shared/contract/backups.ts';
import { listBackups } from '../../library/backups.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { startHousekeeping } from './housekeeping.ts';
import { exportUserData, importUserData } from './jsonFile.ts';
import { restoreBackup } from './restore.ts';

export function backupsHandlers(context: EngineContext): HandlersOf<typeof backupsCalls> {
  const { db, history, indexer, places } = context;
  startHousekeeping(context);
  return {
    'backups.list': () => listBackups(places),

    async 'backups.make'() {
      await context.workers.run('backUp', { places, reason: 'manual' });
      context.announce('settings');
      return listBackups(places);
    },

    'backups.restore'({ name }) {
      restoreBackup(db, places, name);
      history.clear();
      indexer.requestScan();
    },

    'data.export': ({ path }) => exportUserData(context, path),
    'data.import': ({ path }) => importUserData(context, path),
  };
}
