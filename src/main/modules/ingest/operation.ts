// What becomes of a shot whose copying was killed: all of its files get their names, or none does.
import { existsSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { giveName } from '../../disk/newFile.ts';
import type { FileOperation } from '../../library/journal.ts';

export interface ShotCopies {
  copies: { temporary: string; path: string }[];
  /** Set once every temporary file is verified. */
  isWhole: boolean;
}

function finishNaming({ temporary, path }: ShotCopies['copies'][number]): void {
  if (!existsSync(temporary)) return;
  // On a drive without links, an empty file was holding the name.
  if (statSync(path, { throwIfNoEntry: false })?.size === 0) rmSync(path);
  if (!existsSync(path)) giveName(temporary, path);
}

export const copyingShot: FileOperation<ShotCopies> = {
  kind: 'ingest',
  recover(_, { copies, isWhole }) {
    try {
      for (const copy of copies) {
        if (isWhole) finishNaming(copy);
        rmSync(copy.temporary, { force: true });
      }
    } catch {
      // A drive that is full or read-only must not keep the library from opening.
      return false;
    }
    return copies.every(({ path }) => existsSync(dirname(path)));
  },
};
