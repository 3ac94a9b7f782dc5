import type { libraryCalls, Settings } from '../../shared/contract/library.ts';
import { TesseraError } from '../../shared/errors.ts';
import { isDue } from '../indexing/describer.ts';
import { retryFile } from '../library/files.ts';
import { getPhotos } from '../library/listing.ts';
import { retryMoments } from '../library/moments.ts';
import { listProblems } from '../library/problems.ts';
import { readSettings, writeSetting } from '../library/settings.ts';
import type { EngineContext, HandlersOf } from '../modules/context.ts';
import type { Module } from '../modules/module.ts';
import { noteAllSidecarsStale } from '../modules/sidecars/index.ts';
import { modules } from './modules.ts';
import { recoveryOf, statusReader } from './status.ts';

/** The calls about the engine itself, which belong to no module. */
export function ownHandlers(context: EngineContext): HandlersOf<typeof libraryCalls> {
  const { db, derived, indexer, libraryPaths } = context;
  const status = context.shared(statusReader);

  return {
    status,

    async 'index.run'({ features }) {
      if (
        features === 'learned' &&
        !derived.describers.some((each) => each.when === 'subject' && isDue(each, libraryPaths.models))
      ) {
        throw new TesseraError('model-missing', 'Learned features need the model. Get it with: tessera model install');
      }
      await indexer.run(({ when }) => features !== 'classic' || when === 'first');
      for (const module of modules as readonly Module[]) await module.afterIndexing?.(context);
      return status();
    },

    'index.pause'({ stage, paused }) {
      indexer.setPaused(stage, paused);
      context.announce();
    },

    'index.prefer'({ ids, folder }) {
      const pictureKeys = getPhotos(db, ids).map(({ pictureKey }) => pictureKey);
      indexer.prefer(pictureKeys, folder);
    },

    'problems.list': () => listProblems(db).map(({ path, reason, kind }) => ({ path, reason, kind })),

    'problems.retry'({ paths }) {
      const named = paths && new Set(paths);
      db.write(['files', 'moments'], () => {
        for (const { fileId, path } of listProblems(db)) {
          if (!fileId || named?.has(path) === false) continue;
          retryMoments(db, fileId);
          retryFile(db, fileId);
        }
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

    'recovery.get': () => recoveryOf(context),
    'recovery.dismiss': () => db.write(['settings'], () => writeSetting(db, 'setAsideAs', null)),
  };
}
