import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { TesseraError } from '../../../shared/errors.ts';
import { temporaryPathIn } from '../../disk/temporaryFiles.ts';
import { backUp, listBackups } from '../../library/backups.ts';
import type { Db } from '../../library/db.ts';
import { listRoots } from '../../library/folders.ts';
import { assertSound, isDamage } from '../../library/integrity.ts';
import type { LibraryPaths } from '../../library/libraryPaths.ts';
import { migrate } from '../../library/open.ts';
import { keepingLaterFacts } from './laterFacts.ts';

/** Parents first. The tables left out are bookkeeping that triggers keep right. */
const TABLES = [
  'settings',
  'folders',
  'directories',
  'photos',
  'photo_facts',
  'files',
  'sidecars',
  'tags',
  'photo_tags',
  'dismissed_keywords',
  'albums',
  'album_photos',
  'searches',
  'outside_pictures',
  'kept_together',
];

function bringUpToDate(path: string, name: string): void {
  const connection = new Sqlite(path);
  try {
    assertSound(connection);
    migrate(connection);
  } catch (error) {
    throw isDamage(error) ? new TesseraError('unreadable', `The backup ${name} is damaged. Try an older one.`) : error;
  } finally {
    connection.close();
  }
}

/** Replaces the library's content in one transaction, after backing up what it replaces. */
export function restoreBackup(db: Db, libraryPaths: LibraryPaths, name: string): void {
  if (!listBackups(libraryPaths).some((backup) => backup.name === name)) {
    throw new TesseraError('not-found', `There is no backup named ${name}.`);
  }
  const copy = temporaryPathIn(libraryPaths.backups);
  try {
    copyFileSync(join(libraryPaths.backups, name), copy);
    bringUpToDate(copy, name);
    if (listRoots(db).length > 0) backUp({ libraryPaths, reason: 'before-restore' });
    db.connection.prepare('ATTACH ? AS backup').run(copy);
    try {
      db.write(['files', 'photos', 'folders', 'marks', 'searches', 'settings'], () => {
        keepingLaterFacts(db, () => {
          for (const table of TABLES.toReversed()) db.connection.exec(`DELETE FROM main.${table}`);
          for (const table of TABLES) db.connection.exec(`INSERT INTO main.${table} SELECT * FROM backup.${table}`);
        });
        // Triggers have just numbered rows of their own here, so these cannot keep their numbers.
        db.connection.exec('INSERT INTO main.stale_sidecars (photo_id) SELECT photo_id FROM backup.stale_sidecars');
      });
    } finally {
      db.connection.exec('DETACH backup');
    }
  } finally {
    rmSync(copy, { force: true });
  }
}
