// A library that cannot be written is read through a private copy of its databases. SQLite cannot open them where
// they lie without making files beside them, an older format must be migrated, and searches store what they compute.
import { accessSync, chmodSync, constants, copyFileSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { TesseraError } from '../../shared/errors.ts';
import { reasonFor } from '../../shared/reasons.ts';
import { removeAbandonedFiles, temporaryPathIn } from '../disk/temporaryFiles.ts';
import { DATABASE_SUFFIXES, type LibraryPaths, libraryPathsIn } from './libraryPaths.ts';

const MAX_COPY_ATTEMPTS = 5;

/** Why the library cannot be written, or undefined if it can. */
export function whyReadOnly({ folder, database, derived }: LibraryPaths): string | undefined {
  const files = [database, derived].flatMap((path) => DATABASE_SUFFIXES.map((suffix) => path + suffix));
  for (const path of [folder, ...files]) {
    try {
      accessSync(path, constants.W_OK);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EROFS') return `The drive that holds ${folder} is read-only.`;
      if (code !== 'ENOENT') return `Tessera is not allowed to write to ${path}. Check its permissions.`;
    }
  }
  return undefined;
}

/** Another user may be writing to it. Its log only grows until the file itself changes, and then it is copied again. */
function copyDatabase(from: string, to: string): void {
  const modified = () => statSync(from, { throwIfNoEntry: false })?.mtimeMs;
  for (let attempt = 0; attempt < MAX_COPY_ATTEMPTS; attempt++) {
    const before = modified();
    for (const suffix of ['', '-wal']) {
      rmSync(to + suffix, { force: true });
      if (!existsSync(from + suffix)) continue;
      copyFileSync(from + suffix, to + suffix, constants.COPYFILE_FICLONE);
      chmodSync(to + suffix, 0o600);
    }
    if (modified() === before) return;
  }
  throw new Error('Another Tessera keeps changing it. Try again when that has finished.');
}

/** Returns the paths to use in the library's stead, and a function that removes the copy. */
export function copyForReading(
  original: LibraryPaths,
  reason: string,
): { libraryPaths: LibraryPaths; removeCopy(): void } {
  const { folder, thumbnails, models, backups } = original;
  if (!existsSync(original.database))
    throw new TesseraError('read-only', `There is no library in ${folder}. ${reason}`);
  const copy = libraryPathsIn(temporaryPathIn(tmpdir()));
  function removeCopy(): void {
    process.off('exit', removeCopy);
    rmSync(copy.folder, { recursive: true, force: true });
  }
  try {
    removeAbandonedFiles(tmpdir());
    mkdirSync(copy.folder, { mode: 0o700 });
    process.on('exit', removeCopy);
    copyDatabase(original.database, copy.database);
    copyDatabase(original.derived, copy.derived);
  } catch (error) {
    removeCopy();
    throw new TesseraError(
      'read-only',
      `The library in ${folder} is read-only, and could not be copied to ${tmpdir()} for reading. ${reasonFor(error)}`,
    );
  }
  const readOnly = `The library is read-only, so nothing in it can be changed. ${reason}`;
  return { libraryPaths: { ...copy, folder, thumbnails, models, backups, readOnly }, removeCopy };
}
