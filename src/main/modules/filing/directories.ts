// The directories that files are moved between.
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { FolderRef } from '../../../shared/contract/filing.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { nameError } from '../../../shared/namePattern.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { realPathOfExistingPart } from '../../disk/realPath.ts';
import { isIgnoredPath } from '../../indexing/scanning/ignored.ts';
import { presenceOf } from '../../indexing/scanning/presence.ts';
import type { Db } from '../../library/db.ts';
import { listMounts } from '../../library/directories.ts';
import { getRoot, rootsAround } from '../../library/folders.ts';
import { childOf, parentOf, subpathWithin } from '../../library/subpaths.ts';
import type { EngineContext } from '../context.ts';
import type { Directory } from './naming/shot.ts';

export const pathOfDirectory = ({ root, subpath }: Directory) => join(root, subpath);
export const nameOfDirectory = (directory: Directory) => basename(pathOfDirectory(directory)) || directory.root;
export const refOf = ({ folderId, subpath }: Directory): FolderRef => ({ id: folderId, subpath });
export const inside = (parent: Directory, name: string) => ({ ...parent, subpath: childOf(parent.subpath, name) });
export const above = (directory: Directory) => ({ ...directory, subpath: parentOf(directory.subpath) });

export function directoryAt(db: Db, { id, subpath }: FolderRef): Directory {
  const root = getRoot(db, id).path;
  if (subpathWithin(root, join(root, subpath)) !== subpath)
    throw new TesseraError('invalid-input', `“${subpath}” does not name a folder in ${root}.`);
  return { folderId: id, root, subpath };
}

/** An unplugged drive may leave an empty folder at its path, and another card may have taken it. */
export async function assertConnected(context: EngineContext, directory: Directory): Promise<void> {
  const { db, derived, libraryPaths, workers: pool } = context;
  const root = getRoot(db, directory.folderId);
  const mounts = listMounts(db, root.id).filter(({ subpath }) => `${directory.subpath}/`.startsWith(`${subpath}/`));
  for (const subpath of ['', ...mounts.map((mount) => mount.subpath)]) {
    if ((await presenceOf({ db, derived, libraryPaths, pool }, root, subpath)).presence !== 'here')
      throw new TesseraError('offline', `The drive of “${nameOfDirectory(directory)}” is not connected.`);
  }
}

export function assertScanned({ libraryPaths }: EngineContext, directory: Directory): void {
  if (!isIgnoredPath(directory.root, pathOfDirectory(directory), libraryPaths.folder)) return;
  const message = `Tessera does not look into ${pathOfDirectory(directory)}, so photos there would leave the library.`;
  throw new TesseraError('invalid-input', message);
}

export function assertName(name: string): void {
  const error = nameError(name);
  if (error) throw new TesseraError('invalid-input', error);
}

/** The directory and those above it that do not exist, the outermost first. */
export function missingUpTo(directory: Directory): Directory[] {
  if (directory.subpath === '' || existsSync(pathOfDirectory(directory))) return [];
  return [...missingUpTo(above(directory)), directory];
}

/** A folder to move into, under the name by which scans know it. It need not exist. */
export async function destinationAt(context: EngineContext, ref: FolderRef): Promise<Directory> {
  const asked = directoryAt(context.db, ref);
  const [real] = rootsAround(context.db, realPathOfExistingPart(pathOfDirectory(asked)));
  const directory = real ? { folderId: real.root.id, root: real.root.path, subpath: real.subpath } : asked;
  await assertConnected(context, directory);
  assertScanned(context, directory);
  const missing = missingUpTo(directory);
  for (const each of missing) assertName(nameOfDirectory(each));
  const existing = pathOfDirectory(missing.length > 0 ? above(missing[0]) : directory);
  if (!statSync(existing).isDirectory()) throw new TesseraError('invalid-input', `${existing} is not a folder.`);
  return directory;
}

export function makeDirectory(directory: Directory): void {
  try {
    mkdirSync(pathOfDirectory(directory));
  } catch (error) {
    throw new TesseraError('conflict', `“${nameOfDirectory(directory)}” cannot be made. ${reasonFor(error)}`);
  }
}

/** What a file manager leaves in a folder that it has shown. */
const isLitter = (name: string) => /^(\.DS_Store|Thumbs\.db)$/i.test(name);

/** Returns whether it has gone. */
export function removeIfEmpty(path: string): boolean {
  if (!existsSync(path)) return true;
  const names = readdirSync(path);
  if (!names.every(isLitter)) return false;
  for (const name of names) rmSync(join(path, name));
  rmdirSync(path);
  return true;
}

/** Whether a directory is missing because its drive is, so that nothing can be told about its files. */
export function isAway(directory: Directory): boolean {
  if (existsSync(pathOfDirectory(directory))) return false;
  return !existsSync(directory.root) || readdirSync(directory.root).length === 0;
}
