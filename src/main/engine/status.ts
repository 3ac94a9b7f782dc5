import type { Status } from '../../shared/contract/library.ts';
import { lastGoodBackup } from '../library/backups.ts';
import { countPending } from '../library/files.ts';
import { countOffline } from '../library/listing.ts';
import { countMissing } from '../library/missing.ts';
import { countProblems, countSkipped } from '../library/problems.ts';
import { readSetting } from '../library/settings.ts';
import type { EngineContext } from '../modules/context.ts';

export function recoveryOf({ db, libraryPaths }: EngineContext): Status['recovery'] {
  const setAsideAs = readSetting(db, 'setAsideAs');
  return setAsideAs === null ? null : { setAsideAs, backup: lastGoodBackup(libraryPaths) ?? null };
}

/** Returns a reader of the status, which counts again only after the library has changed. */
export function statusReader(context: EngineContext): () => Status {
  const { db, indexer } = context;
  const { readOnly } = context.libraryPaths;
  let counted = -1;
  let counts: Pick<Status, 'photos' | 'offline' | 'pending' | 'problems' | 'skipped' | 'missing' | 'trashed'>;
  return () => {
    const revision = db.revision('files', 'photos', 'folders');
    if (revision !== counted) {
      counts = {
        photos: context.scopeOf({}).count,
        offline: countOffline(db),
        ...countMissing(db),
        pending: countPending(db),
        problems: countProblems(db),
        skipped: countSkipped(db),
      };
      counted = revision;
    }
    return {
      ...counts,
      scanning: indexer.scanning,
      progress: indexer.progress().filter(({ stage }) => !readOnly || stage !== 'photos'),
      notices: readOnly ? [readOnly, ...indexer.notices] : indexer.notices,
      recovery: recoveryOf(context),
    };
  };
}
