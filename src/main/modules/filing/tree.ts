// Takes a folder to another drive: it is copied whole under a hidden name, takes its own, and only then is removed.
import { accessSync, constants, lstatSync, readdirSync, rmdirSync, type Stats, unlinkSync } from 'node:fs';
import { chmod, lstat, mkdir, readdir, readlink, symlink, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { syncFolder } from '../../disk/verifiedCopy.ts';
import { childOf } from '../../library/subpaths.ts';
import type { RunningTask } from '../context.ts';
import { copyAttributes } from './attributes/copy.ts';
import { copyExactly, fitsCopyOf, haveSameBytes, isUnchanged, type Stamp, stampOf, statOf } from './files.ts';

export interface TreeEntry extends Stamp {
  /** From the top of the tree, whose own is empty. */
  subpath: string;
  kind: 'folder' | 'file' | 'link';
}

function kindOf(stats: Stats, path: string): TreeEntry['kind'] {
  if (stats.isDirectory()) return 'folder';
  if (stats.isFile()) return 'file';
  if (stats.isSymbolicLink()) return 'link';
  throw new Error(`${path} is no ordinary file, and cannot be copied.`);
}

/** Each folder comes before what it holds. Fails where the tree could not be removed afterwards. */
export async function listTree(top: string): Promise<TreeEntry[]> {
  const entries: TreeEntry[] = [];
  const { dev } = lstatSync(top);
  async function visit(subpath: string): Promise<void> {
    const path = join(top, subpath);
    const stats = await lstat(path);
    entries.push({ subpath, kind: kindOf(stats, path), ...stampOf(stats) });
    if (!stats.isDirectory()) return;
    if (stats.dev !== dev) throw new Error(`${path} is another drive.`);
    accessSync(path, constants.W_OK);
    for (const name of (await readdir(path)).sort()) await visit(childOf(subpath, name));
  }
  await visit('');
  return entries;
}

export async function copyTree(from: string, to: string, entries: TreeEntry[], task: RunningTask): Promise<void> {
  const total = entries.filter(({ kind }) => kind === 'file').length;
  let done = 0;
  for (const { subpath, kind } of entries) {
    task.signal.throwIfAborted();
    const [source, copy] = [join(from, subpath), join(to, subpath)];
    if (kind === 'file') {
      task.report(done++, total);
      await copyExactly(source, copy, task.signal);
      continue;
    }
    await (kind === 'folder' ? mkdir(copy) : symlink(await readlink(source), copy));
    // Windows would take those of the link's target.
    if (kind === 'folder' || process.platform !== 'win32') await copyAttributes(source, copy);
  }
  for (const { subpath, kind, modified } of entries.toReversed()) {
    if (kind !== 'folder') continue;
    const copy = join(to, subpath);
    // Not every drive keeps these.
    await chmod(copy, (await lstat(join(from, subpath))).mode).catch(() => {});
    await utimes(copy, new Date(), modified / 1000).catch(() => {});
    await syncFolder(copy);
  }
}

/** Removes a source if its copy is there and it has not changed since, and a folder once it is empty. */
export function removeCopied(from: string, to: string, entry: TreeEntry): void {
  const [source, arrival] = [join(from, entry.subpath), join(to, entry.subpath)];
  const copy = statOf(arrival);
  if (!copy || !statOf(source)) return;
  if (entry.kind === 'folder') {
    if (readdirSync(source).length === 0) rmdirSync(source);
  } else if (isUnchanged(source, entry)) {
    // After a kill, another file of the same size may have taken the copy's name.
    if (entry.kind === 'link' || fitsCopyOf(copy, entry) || haveSameBytes(source, arrival)) unlinkSync(source);
  }
}
