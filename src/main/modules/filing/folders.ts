// Makes, renames, moves and deletes folders.
import { accessSync, constants, existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { FileFailure } from '../../../shared/contract/files.ts';
import type { FolderRef } from '../../../shared/contract/filing.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { nameKey } from '../../../shared/namePattern.ts';
import { freeName } from '../../../shared/numbering.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { renameWithRetriesSync } from '../../disk/rename.ts';
import { temporaryPathIn } from '../../disk/temporaryFiles.ts';
import { syncFolder } from '../../disk/verifiedCopy.ts';
import { listRemovedRoots, listRoots, rootsAround } from '../../library/folders.ts';
import { beginOperation, endOperation } from '../../library/journal.ts';
import { isInside } from '../../library/subpaths.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { withoutOtherImport } from '../ingest/index.ts';
import {
  above,
  assertConnected,
  assertScanned,
  destinationAt,
  directoryAt,
  inside,
  makeDirectory,
  missingUpTo,
  nameOfDirectory,
  pathOfDirectory,
  refOf,
  removeIfEmpty,
} from './directories.ts';
import { codeOf, statOf } from './files.ts';
import { beginMove, endMove } from './journalled.ts';
import type { Directory } from './naming/shot.ts';
import { type FolderMove, moving, recordFolderCopy } from './operation.ts';
import { announceMoves, forgetDirectory, keepListed, recordFolder } from './records.ts';
import { copyTree, listTree, removeCopied } from './tree.ts';
import type { Outcome } from './undoable.ts';

const IMPORT_IS_RUNNING = 'An import is running. Wait for it to end.';

type FolderOutcome = Outcome & { folder: FolderRef };

/** `own` is the folder's present path, which it may keep with another case. */
function freeNameIn({ db }: EngineContext, parent: string, name: string, own?: string): string {
  // A watched folder that is offline or removed keeps its path.
  const watched = [...listRoots(db), ...listRemovedRoots(db)].filter(({ path }) => dirname(path) === parent);
  const names = [...(existsSync(parent) ? readdirSync(parent) : []), ...watched.map(({ path }) => basename(path))];
  const taken = new Set(names.filter((each) => join(parent, each) !== own).map(nameKey));
  return freeName(name, (each) => !taken.has(nameKey(each)));
}

function makeListed({ db }: EngineContext, directory: Directory): void {
  const entry = beginMove(db, { kind: 'new-folder', directory });
  try {
    for (const missing of missingUpTo(directory)) makeDirectory(missing);
  } catch (error) {
    endMove(db, entry);
    throw error;
  }
  endMove(db, entry, () => {
    keepListed(db, directory);
    announceMoves(db);
  });
}

export async function makeFolder(context: EngineContext, parentRef: FolderRef, name: string): Promise<FolderOutcome> {
  const parent = await destinationAt(context, parentRef);
  const directory = inside(parent, freeNameIn(context, pathOfDirectory(parent), name));
  assertScanned(context, directory);
  makeListed(context, directory);
  const folder = refOf(directory);
  const label = `Made the folder “${nameOfDirectory(directory)}”`;
  return { changed: 1, label, failures: [], folder, reverse: () => deleteFolder(context, folder) };
}

/** A folder of the library that may itself be renamed, moved or deleted. */
async function movableAt(context: EngineContext, ref: FolderRef): Promise<Directory> {
  const { db, libraryPaths } = context;
  const directory = directoryAt(db, ref);
  await assertConnected(context, directory);
  assertScanned(context, directory);
  const [path, name] = [pathOfDirectory(directory), nameOfDirectory(directory)];
  const stats = statOf(path);
  if (!stats) throw new TesseraError('not-found', `The folder “${name}” is no longer there.`);
  const holds = (other: string) => isInside(path, other);
  const obstacle =
    (!stats.isDirectory() && 'it is a link or a file') ||
    ((dirname(path) === path || stats.dev !== statSync(dirname(path)).dev) && 'it is a drive') ||
    (holds(libraryPaths.folder) && 'Tessera keeps its own library in it') ||
    (listRoots(db).some((root) => root.id !== ref.id && holds(root.path)) && 'another watched folder lies in it') ||
    (ref.subpath === '' && rootsAround(db, path).length > 1 && 'it lies in another watched folder');
  if (obstacle) throw new TesseraError('invalid-input', `“${name}” has to stay as it is, because ${obstacle}.`);
  return directory;
}

function assertBelowTop(ref: FolderRef, verb: string): void {
  if (ref.subpath === '')
    throw new TesseraError('invalid-input', `Only a folder inside a watched folder can be ${verb}.`);
}

export async function deleteFolder(context: EngineContext, ref: FolderRef): Promise<Outcome> {
  const { db } = context;
  assertBelowTop(ref, 'deleted');
  const directory = await movableAt(context, ref);
  const name = nameOfDirectory(directory);
  if (!removeIfEmpty(pathOfDirectory(directory)))
    throw new TesseraError('invalid-input', `“${name}” was not deleted, because it holds files or folders.`);
  db.write([], () => {
    forgetDirectory(db, directory);
    announceMoves(db);
  });
  const reverse = () => makeFolder(context, refOf(above(directory)), name);
  return { changed: 1, label: `Deleted the folder “${name}”`, failures: [], reverse };
}

/** The system would put a folder in the place of an empty one. */
function renameFolderOnDisk(from: string, to: string): void {
  const isOwn = nameKey(from) === nameKey(to) && statOf(to)?.ino === lstatSync(from).ino;
  if (statOf(to) && !isOwn) throw new Error(`${to} has just been made by another program.`);
  renameWithRetriesSync(from, to);
}

async function moveAcrossDrives({ db }: EngineContext, task: RunningTask, move: FolderMove): Promise<FileFailure[]> {
  const [from, to] = [pathOfDirectory(move.from), pathOfDirectory(move.to)];
  accessSync(dirname(from), constants.W_OK);
  const entries = await listTree(from);
  const copy = { kind: 'folder-copy', ...move, temporary: temporaryPathIn(dirname(to)) } as const;
  let entry = beginMove(db, copy);
  try {
    await copyTree(from, copy.temporary, entries, task);
    if (!isDeepStrictEqual(await listTree(from), entries)) throw new Error('It changed while it was being copied.');
    entry = beginMove(db, { ...copy, entries }, entry);
    renameFolderOnDisk(copy.temporary, to);
  } catch (error) {
    // The copy may be what has filled the library's disk, so it goes before the entry.
    await rm(copy.temporary, { recursive: true, force: true });
    if (existsSync(dirname(to))) endMove(db, entry);
    throw error;
  }
  await syncFolder(dirname(to));
  entry = db.write([], () => {
    recordFolderCopy(db, move, entries);
    endOperation(db, entry);
    return beginOperation(db, moving, { ...copy, entries, isRecorded: true });
  });
  const failures: FileFailure[] = [];
  for (const each of entries.toReversed()) {
    try {
      removeCopied(from, to, each);
    } catch (error) {
      failures.push({ path: join(from, each.subpath), reason: `It was copied, but not removed. ${reasonFor(error)}` });
    }
    await turn();
  }
  endMove(db, entry);
  task.report(entries.length, entries.length);
  if (failures.length > 0 || !existsSync(from)) return failures;
  return [{ path: from, reason: 'It still holds files that another program has just changed or added.' }];
}

async function relocate(context: EngineContext, task: RunningTask, move: FolderMove): Promise<FileFailure[]> {
  const { db } = context;
  const entry = beginMove(db, { kind: 'folder', ...move });
  try {
    renameFolderOnDisk(pathOfDirectory(move.from), pathOfDirectory(move.to));
  } catch (error) {
    endMove(db, entry);
    if (codeOf(error) === 'EXDEV') return moveAcrossDrives(context, task, move);
    throw error;
  }
  endMove(db, entry, () => recordFolder(db, move.from, move.to));
  return [];
}

/** Without `into`, it stays in its parent. Without `name`, it keeps its own. */
export async function moveFolder(
  context: EngineContext,
  task: RunningTask,
  ref: FolderRef,
  { into, name: wanted }: { into?: FolderRef; name?: string },
): Promise<FolderOutcome> {
  if (into) assertBelowTop(ref, 'moved');
  const from = await movableAt(context, ref);
  const [path, oldName] = [pathOfDirectory(from), nameOfDirectory(from)];
  const parent = into ? await destinationAt(context, into) : above(from);
  const parentPath = into ? pathOfDirectory(parent) : dirname(path);
  if (isInside(path, parentPath)) throw new TesseraError('invalid-input', `“${oldName}” cannot be moved into itself.`);
  const name = freeNameIn(context, parentPath, wanted ?? oldName, path);
  const to = from.subpath ? inside(parent, name) : { ...from, root: join(parentPath, name) };
  const unchanged = { changed: 0, label: 'Nothing changed', failures: [], folder: ref };
  if (pathOfDirectory(to) === path) return unchanged;
  assertScanned(context, to);
  if (missingUpTo(parent).length > 0) makeListed(context, parent);

  let failures: FileFailure[];
  try {
    // An import's hidden files would go along, and never be found again.
    failures = await withoutOtherImport(context, IMPORT_IS_RUNNING, () => relocate(context, task, { from, to }));
  } catch (error) {
    if (error === task.signal.reason) return unchanged;
    if (codeOf(error)?.startsWith('SQLITE')) throw error;
    throw new TesseraError('conflict', `“${oldName}” was not ${into ? 'moved' : 'renamed'}. ${reasonFor(error)}`);
  }
  const label = into
    ? `Moved “${oldName}” to “${nameOfDirectory(parent)}”${name === oldName ? '' : `, as “${name}”`}`
    : `Renamed “${oldName}” to “${name}”`;
  const back = { into: into && refOf(above(from)), name: oldName };
  const reverse = (undoing: RunningTask) => moveFolder(context, undoing, refOf(to), back);
  return { changed: 1, label, failures, folder: refOf(to), reverse };
}
