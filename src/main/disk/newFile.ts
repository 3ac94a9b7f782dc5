import { closeSync, existsSync, linkSync, openSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { renameWithRetriesSync } from './rename.ts';
import { removeTemporary, temporaryPathIn } from './temporaryFiles.ts';

const isTaken = (error: unknown) => (error as NodeJS.ErrnoException).code === 'EEXIST';

/** The system itself refuses a name that is taken, so there is no race with another program. */
export function giveName(temporary: string, path: string): void {
  try {
    linkSync(temporary, path);
    return;
  } catch (error) {
    if (isTaken(error) || (error as NodeJS.ErrnoException).code === 'EXDEV') throw error;
  }
  // FAT and many shares have no links. There an empty file holds the name for an instant.
  closeSync(openSync(path, 'wx'));
  try {
    renameWithRetriesSync(temporary, path);
  } catch (error) {
    // A share may rename the file and still report a failure, when its answer is lost.
    if (!statSync(path, { throwIfNoEntry: false })?.size) rmSync(path, { force: true });
    else if (!existsSync(temporary)) return;
    throw error;
  }
}

/**
 * Has `write` fill a hidden file, which takes its name only once it is whole, and returns that path. It never
 * overwrites: if `path` is taken, it tries `numbered(2)`, `numbered(3)` and so on, or else fails with EEXIST.
 */
export async function writeNewFile(
  path: string,
  write: (temporary: string) => Promise<void>,
  numbered?: (number: number) => string,
): Promise<string> {
  const temporary = temporaryPathIn(dirname(path));
  try {
    await write(temporary);
    for (let target = path, next = 2; ; next++) {
      try {
        giveName(temporary, target);
        return target;
      } catch (error) {
        if (!numbered || !isTaken(error)) throw error;
        target = numbered(next);
      }
    }
  } finally {
    await removeTemporary(temporary);
  }
}
