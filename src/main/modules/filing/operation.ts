// What the journal holds while files are moved, and what becomes of a move that was cut off.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Db } from '../../library/db.ts';
import { beginOperation, type FileOperation } from '../../library/journal.ts';
import { MOVE } from '../../library/moves.ts';
import { childOf, pathOf } from '../../library/subpaths.ts';
import { above, inside, isAway, pathOfDirectory } from './directories.ts';
import { statOf } from './files.ts';
import { type Directory, type FileAt, named } from './naming/shot.ts';
import {
  announceMoves,
  filesInTree,
  keepListed,
  mergeScannedCopies,
  recordFile,
  recordFolder,
  recordShots,
} from './records.ts';
import { type Step, settleFiles } from './steps.ts';
import { removeCopied, type TreeEntry } from './tree.ts';

export interface FolderMove {
  from: Directory;
  to: Directory;
}

interface FolderCopy extends FolderMove {
  temporary: string;
  /** Set once the copy is whole. */
  entries?: TreeEntry[];
  /** Set once the library has the photos at their new paths. */
  isRecorded?: true;
}

interface ShotsMove {
  kind: 'shots';
  run: string;
  shots: Step[][];
  /** These are left over from an earlier attempt to settle it. */
  isRetry?: true;
}

export type Moving =
  /** Lasts from the first of the others to the last, so that no scan starts between them. */
  | { kind: 'hold' }
  | ShotsMove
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
  if (!copy.isRecorded) recordFolderCopy(db, copy, entries);
  if (isAway(above(copy.from))) {
    if (!copy.isRecorded) beginOperation(db, moving, { ...copy, kind: 'folder-copy', isRecorded: true });
    return !copy.isRecorded;
  }
  const counterpartOf = ({ subpath, name }: FileAt) =>
    named(inside(copy.to, subpath.slice(copy.from.subpath.length + 1)), name);
  mergeScannedCopies(
    db,
    filesInTree(db, copy.from).map((file) => ({ from: file, to: counterpartOf(file) })),
  );
  for (const entry of entries.toReversed()) unlessRefused(() => removeCopied(from, to, entry));
  return true;
}

/** With one of its two drives away, the other tells: sources go only after all have arrived, and copies are whole. */
function hasVisiblyMoved(steps: Step[]): boolean {
  const [{ from, to }] = steps;
  if (isAway(to)) return !isAway(from) && !existsSync(pathOf(from));
  return steps.every((step) => statOf(pathOf(step.to))?.size === step.source.bytes);
}

function recoverShots(db: Db, move: ShotsMove): boolean {
  const moved: Step[][] = [];
  const unsettled: Step[][] = [];
  for (const steps of move.shots) {
    const canBeReached = !steps.some(({ from, to }) => isAway(from) || isAway(to));
    const hasMoved = canBeReached ? unlessRefused(() => settleFiles(steps)) : undefined;
    if (hasMoved === undefined) {
      unsettled.push(steps);
      // Before a scan takes it for deleted, or for a new photo. Later, the user may have done as much.
      if (!canBeReached && !move.isRetry && hasVisiblyMoved(steps)) moved.push(steps);
      continue;
    }
    const isThere = ({ to }: Step) => existsSync(pathOf(to));
    mergeScannedCopies(db, hasMoved ? steps : steps.filter((step) => !isThere(step)));
    if (hasMoved) moved.push(steps.filter(isThere));
  }
  if (move.isRetry && unsettled.length === move.shots.length) return false;
  recordShots(db, moved, move.run);
  if (unsettled.length > 0) beginOperation(db, moving, { ...move, shots: unsettled, isRetry: true });
  return true;
}

function recover(db: Db, move: Moving): boolean {
  switch (move.kind) {
    case 'hold':
      return true;
    case 'shots':
      return recoverShots(db, move);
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
