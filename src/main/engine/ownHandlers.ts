import type { libraryCalls, Settings } from '../../shared/contract/library.ts';
import { TesseraError } from '../../shared/errors.ts';
import { describers, isDue } from '../indexing/describers/index.ts';
import { listBackups } from '../library/backups.ts';
import { retryFile } from '../library/files.ts';
import { listProblems } from '../library/problems.ts';
import { readSettings, writeSetting } from '../library/settings.ts';
import { restoreBackup } from '../modules/backups/restore.ts';
import type { EngineContext, HandlersOf } from '../modules/context.ts';
import { noteAllSidecarsStale } from '../modules/sidecars/staleSidecars.ts';
import { recoveryOf, statusReader } from './status.ts';

export function libraryHandlers(context: EngineContext): HandlersOf<typeof libraryCalls> {
  const { db, history, indexer, places } = context;
  const status = context.shared(statusReader);

  return {
    status,

    async 'index.run'({ features }) {
      if (features === 'learned' && !describers.some((each) => each.when === 'subject' && isDue(each, places.models))) {
        throw new TesseraError('model-missing', 'Learned features need the model. Get it with: tessera model install');
      }
      await indexer.run(({ when }) => features !== 'classic' || when === 'first');
      return status();
    },

    'index.pause'({ stage, paused }) {
      indexer.setPaused(stage, paused);
      context.announce();
    },

    'problems.list': () => listProblems(db).map(({ path, reason, kind }) => ({ path, reason, kind })),

    'problems.retry'({ paths }) {
      const named = paths && new Set(paths);
      db.write(['files'], () => {
        for (const { fileId, path } of listProblems(db))
          if (fileId && (named?.has(path) ?? true)) retryFile(db, fileId);
      });
      indexer.restart();
      indexer.requestScan();
    },

    'settings.get': () => readSettings(db),

    'settings.set'(changes) {
      const before = readSettings(db);
      db.write(['settings'], () => {
        for (const [name, value] of Object.entries(changes))
          if (value !== undefined) writeSetting(db, name as keyof Settings, value);
        if (readSettings(db).pairRawWithJpeg !== before.pairRawWithJpeg) db.bump('photos');
        if (changes.writeSidecars && !before.writeSidecars) noteAllSidecarsStale(db);
      });
      return readSettings(db);
    },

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

    'recovery.get': () => recoveryOf(context),
    'recovery.dismiss': () => db.write(['settings'], () => writeSetting(db, 'setAsideAs', null)),
  };
}
