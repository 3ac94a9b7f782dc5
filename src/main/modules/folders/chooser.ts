// Looks at the user's folders before any is added.
import { existsSync, readFileSync } from 'node:fs';
import { opendir, readdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { FolderListing } from '../../../shared/contract/folders.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { expandHome } from '../../disk/expandHome.ts';
import { isIgnoredName } from '../../indexing/scanning/ignored.ts';
import { compareNames } from '../../library/trees.ts';

export async function openableFolder(path: string): Promise<string> {
  try {
    const real = await realpath(resolve(expandHome(path)));
    await (await opendir(real)).close();
    return real;
  } catch (error) {
    throw new TesseraError('not-found', `${path}: ${reasonFor(error)}`);
  }
}

/** Linux desktops name the folder in the user's language, and Windows often moves it into OneDrive. */
export function picturesFolder(): string | null {
  const config = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'user-dirs.dirs');
  const named = existsSync(config)
    ? /^XDG_PICTURES_DIR="(.+[^/])"/m.exec(readFileSync(config, 'utf8'))?.[1]
    : undefined;
  const candidates = [
    named?.replace('$HOME', homedir),
    process.env.OneDrive && join(process.env.OneDrive, 'Pictures'),
    join(homedir(), 'Pictures'),
  ];
  return candidates.find((path): path is string => !!path && path !== homedir() && existsSync(path)) ?? null;
}

export async function listSubfolders(asked = homedir()): Promise<FolderListing> {
  const path = await openableFolder(asked);
  const folders: FolderListing['folders'] = [];
  for (const entry of await readdir(path, { withFileTypes: true })) {
    const inner = join(path, entry.name);
    const stats = entry.isSymbolicLink() ? await stat(inner).catch(() => undefined) : entry;
    if (stats?.isDirectory() && !isIgnoredName(entry.name)) folders.push({ name: entry.name, path: inner });
  }
  return { path, parent: dirname(path) === path ? null : dirname(path), folders: folders.sort(compareNames) };
}
