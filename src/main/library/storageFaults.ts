import { rmSync, writeFileSync } from 'node:fs';
import { TesseraError, toErrorData } from '../../shared/errors.ts';
import { temporaryPathIn } from '../disk/temporaryFiles.ts';
import { isDamage } from './integrity.ts';
import type { LibraryPaths } from './libraryPaths.ts';

/** More than SQLite gives back when it closes a database that it failed to open. */
const PROBE_BYTES = 256 * 1024;

/** Writes a file, and returns the error that this meets. */
function tryToWrite(path: string, bytes: number): unknown {
  try {
    writeFileSync(path, Buffer.alloc(bytes));
    return undefined;
  } catch (error) {
    return error;
  }
}

/** SQLite says "disk I/O error" or "unable to open" and drops the system's reason, so a write of our own asks for it. */
function explainDiskError(error: Error, { folder }: LibraryPaths): unknown {
  const probe = temporaryPathIn(folder);
  const cause = tryToWrite(probe, PROBE_BYTES);
  try {
    rmSync(probe);
  } catch {
    // It could not be made.
  }
  if (['disk-full', 'read-only'].includes(toErrorData(cause).code)) return cause;
  return new TesseraError(
    'unreadable',
    `The library in ${folder} could not be read or written (${error.message}). Check that its drive is connected and has room.`,
  );
}

/** Turns SQLite's reports of damage and of a failing disk into advice. Other errors pass through. */
export function explainStorageFault(error: unknown, libraryPaths: LibraryPaths): unknown {
  const code = String((error as { code?: unknown } | null)?.code);
  if (/^SQLITE_(IOERR|CANTOPEN)/.test(code)) return explainDiskError(error as Error, libraryPaths);
  if (!isDamage(error)) return error;
  // Has the next start deal with it.
  tryToWrite(libraryPaths.suspect, 0);
  return new TesseraError(
    'damaged-library',
    'The library’s database is damaged. Start Tessera again: it will set the database aside and offer the last backup.',
  );
}
