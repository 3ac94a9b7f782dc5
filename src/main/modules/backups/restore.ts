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
import { tablesOf } from '../../library/tables/declared.ts';
import { preservingDiskState } from './diskState.ts';

function checkAndMigrate(path: string, name: string): void {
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
  const tables = tablesOf(db).flatMap((table) => (table.holds === 'bookkeeping' ? [] : table.name));
  const copy = temporaryPathIn(libraryPaths.backups);
  try {
    copyFileSync(join(libraryPaths.backups, name), copy);
    checkAndMigrate(copy, name);
    if (listRoots(db).length > 0) backUp({ libraryPaths, reason: 'before-restore' });
    db.connection.prepare('ATTACH ? AS backup').run(copy);
    try {
      db.write(['files', 'photos', 'folders', 'marks', 'searches', 'settings'], () => {
        // The theme is how the user likes the window now. A library begun anew has none, and takes the backup's.
        db.connection.exec(`REPLACE INTO backup.settings SELECT * FROM main.settings WHERE name = 'theme'`);
        preservingDiskState(db, () => {
          for (const table of tables.toReversed()) db.connection.exec(`DELETE FROM main.${table}`);
          for (const table of tables) db.connection.exec(`INSERT INTO main.${table} SELECT * FROM backup.${table}`);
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
