import { existsSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { TesseraError } from '../../shared/errors.ts';
import { makeFolder } from '../disk/makeFolder.ts';
import { renameWithRetriesSync } from '../disk/rename.ts';
import { backUp, listBackups } from './backups.ts';
import { Db } from './db.ts';
import { renameKeyColumns } from './descriptors.ts';
import { assertSound, isDamage } from './integrity.ts';
import { DATABASE_SUFFIXES, type LibraryPaths, nameOfNow } from './libraryPaths.ts';
import { type Migration, migrations } from './migrations/index.ts';
import { writeNewLibrarySettings, writeSetting } from './settings.ts';

/** How long a write waits for another process's. */
const BUSY_MS = 30_000;
/** A file this small is checked at every start, in a few milliseconds. A larger one is checked before each backup. */
const ALWAYS_CHECKED_BYTES = 4_000_000;

function connect(path: string): Sqlite.Database {
  return new Sqlite(path, { timeout: BUSY_MS });
}

/** When two processes make one library at once, SQLite refuses the second this change without waiting. */
function switchToWriteAheadLog(connection: Sqlite.Database): void {
  const deadline = Date.now() + BUSY_MS;
  for (;;) {
    try {
      connection.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if ((error as { code?: string }).code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      // This does wait for the other process.
      connection.exec('BEGIN IMMEDIATE; ROLLBACK');
    }
  }
}

function versionOf(connection: Sqlite.Database): number {
  return connection.pragma('user_version', { simple: true }) as number;
}

function refuseNewer(connection: Sqlite.Database, steps: readonly Migration[], name = connection.name): void {
  const version = versionOf(connection);
  if (version <= steps.length) return;
  throw new TesseraError(
    'newer-library',
    `${name} was written by a newer Tessera (format ${version}; this one reads up to ${steps.length}). Update Tessera to open it.`,
  );
}

export function migrate(connection: Sqlite.Database, steps = migrations): void {
  refuseNewer(connection, steps);
  const takeNextStep = connection.transaction(() => {
    // Read again under the lock: another process may have just taken it.
    const version = versionOf(connection);
    if (version >= steps.length) return;
    const step = steps[version];
    if (typeof step === 'string') connection.exec(step);
    else step(connection);
    if (version === 0) writeNewLibrarySettings(new Db(connection));
    connection.pragma(`user_version = ${version + 1}`);
  });
  while (versionOf(connection) < steps.length) takeNextStep.immediate();
}

function isDamaged(path: string, checkInFull: boolean, inspect?: (connection: Sqlite.Database) => void): boolean {
  if (!existsSync(path)) return false;
  const connection = connect(path);
  try {
    inspect?.(connection);
    connection.prepare('SELECT count(*) FROM sqlite_schema').get();
    if (checkInFull || statSync(path).size < ALWAYS_CHECKED_BYTES) assertSound(connection);
    return false;
  } catch (error) {
    if (isDamage(error)) return true;
    throw error;
  } finally {
    connection.close();
  }
}

/** SQLite takes a file cut to nothing for a new database, but a new library has no backups. */
function isEmptied(libraryPaths: LibraryPaths): boolean {
  const isEmpty = statSync(libraryPaths.database, { throwIfNoEntry: false })?.size === 0;
  return isEmpty && listBackups(libraryPaths).length > 0;
}

function setAside(libraryPaths: LibraryPaths): string {
  const target = join(libraryPaths.folder, `damaged-${nameOfNow()}.sqlite`);
  for (const suffix of DATABASE_SUFFIXES) {
    if (existsSync(libraryPaths.database + suffix))
      renameWithRetriesSync(libraryPaths.database + suffix, target + suffix);
  }
  return target;
}

/** Opens the library, making or migrating it as needed. A damaged database is set aside for an empty one. */
export function openDatabase(libraryPaths: LibraryPaths, steps = migrations): Db {
  makeFolder(libraryPaths.folder, 0o700);
  const suspect = existsSync(libraryPaths.suspect);
  const name = join(libraryPaths.folder, basename(libraryPaths.database));
  const damaged =
    isEmptied(libraryPaths) ||
    isDamaged(libraryPaths.database, suspect, (connection) => refuseNewer(connection, steps, name));
  if (damaged && libraryPaths.readOnly) {
    throw new TesseraError(
      'damaged-library',
      `${name} is damaged, and read-only. Copy its folder to a place that can be written, and open it there to restore a backup.`,
    );
  }
  const isLost = !existsSync(libraryPaths.database) && listBackups(libraryPaths).length > 0;
  const setAsideAs = damaged ? setAside(libraryPaths) : '';
  if (isDamaged(libraryPaths.derived, suspect)) {
    for (const suffix of DATABASE_SUFFIXES) rmSync(libraryPaths.derived + suffix, { force: true });
  }
  rmSync(libraryPaths.suspect, { force: true });

  const connection = connect(libraryPaths.database);
  try {
    const version = versionOf(connection);
    if (version > 0 && version < steps.length && !libraryPaths.readOnly)
      backUp({ libraryPaths, reason: `format-${version}` });
    connection.prepare('ATTACH ? AS derived').run(libraryPaths.derived);
    // Descriptors are about a kilobyte each, and would waste much of a smaller page.
    connection.pragma('derived.page_size = 16384');
    switchToWriteAheadLog(connection);
    connection.pragma('main.synchronous = NORMAL');
    connection.pragma('derived.synchronous = NORMAL');
    connection.pragma('main.cache_size = -16000');
    migrate(connection, steps);
    const db = new Db(connection, libraryPaths.readOnly);
    renameKeyColumns(db);
    if (damaged || isLost) db.write(['settings'], () => writeSetting(db, 'setAsideAs', setAsideAs));
    return db;
  } catch (error) {
    connection.close();
    throw error;
  }
}
