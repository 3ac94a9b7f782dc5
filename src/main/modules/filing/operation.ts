// What the journal holds while files are moved, and what becomes of a move that was cut off.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Db } from '../../library/db.ts';
import type { FileOperation } from '../../library/journal.ts';
import { MOVE } from '../../library/moves.ts';
import { childOf, pathOf } from '../../library/subpaths.ts';
import { above, isAway, pathOfDirectory } from './directories.ts';
import { type Directory, named } from './naming/shot.ts';
import { announceMoves, filesInTree, keepListed, recordFile, recordFolder, recordShots } from './records.ts';
import { type Step, settleFiles } from './steps.ts';
import { removeCopied, type TreeEntry } from './tree.ts';

export interface FolderMove {
  from: Directory;
  to: Directory;
}

export interface FolderCopy extends FolderMove {
  temporary: string;
  /** Set once the copy is whole. */
  entries?: TreeEntry[];
}

export type Moving =
  /** Lasts from the first of the others to the last, so that no scan starts between them. */
  | { kind: 'hold' }
  | { kind: 'shots'; run: string; shots: Step[][] }
  | { kind: 'new-folder'; directory: Directory }
  | ({ kind: 'folder' } & FolderMove)
  | ({ kind: 'folder-copy' } & FolderCopy);

/** A file that is locked or forbidden must not keep the library from opening. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

/** By its exact name, which matters after a change of case. */
const isListed = (path: string) => existsSync(path) && readdirSync(dirname(path)).includes(basename(path));

export function recordFolderCopy(db: Db, { from, to }: FolderMove, entries: TreeEntry[]): void {
  recordFolder(db, from, to);
  const sources = new Map(entries.map((entry) => [childOf(to.subpath, entry.subpath), entry]));
  for (const file of filesInTree(db, to)) {
    const arrivalOf = (name: string) => {
      const source = sources.get(childOf(file.subpath, name));
      return source && { to: named(file, name), source };
    };
    const arrival = arrivalOf(file.name);
    if (arrival) recordFile(db, file, arrival, arrivalOf);
  }
}

function recoverFolderCopy(db: Db, copy: FolderCopy): boolean {
  const { temporary, entries } = copy;
  const [from, to] = [pathOfDirectory(copy.from), pathOfDirectory(copy.to)];
  if (isAway(above(copy.to))) return false;
  if (!entries || existsSync(temporary) || !existsSync(to)) {
    rmSync(temporary, { recursive: true, force: true });
    return true;
  }
  recordFolderCopy(db, copy, entries);
  if (isAway(above(copy.from))) return false;
  for (const entry of entries.toReversed()) unlessRefused(() => removeCopied(from, to, entry));
  return true;
}

function recover(db: Db, move: Moving): boolean {
  switch (move.kind) {
    case 'hold':
      return true;
    case 'shots': {
      if (move.shots.flat().some(({ from, to }) => isAway(from) || isAway(to))) return false;
      const outcomes = move.shots.map((steps) => unlessRefused(() => settleFiles(steps)));
      const arrivals = move.shots
        .filter((_, index) => outcomes[index])
        .map((steps) => steps.filter(({ to }) => existsSync(pathOf(to))));
      recordShots(db, arrivals, move.run);
      return !outcomes.includes(undefined);
    }
    case 'new-folder':
      if (existsSync(pathOfDirectory(move.directory))) keepListed(db, move.directory);
      announceMoves(db);
      return true;
    case 'folder':
      if (!isListed(pathOfDirectory(move.from)) && isListed(pathOfDirectory(move.to)))
        recordFolder(db, move.from, move.to);
      return true;
    case 'folder-copy':
      return recoverFolderCopy(db, move);
  }
}

export const moving: FileOperation<Moving> = {
  kind: MOVE,
  recover: (db, move) => unlessRefused(() => recover(db, move)) ?? false,
};
