// Temporary files and folders carry their process's id, so that what a killed one leaves can be found.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';

const TEMPORARY_NAME = /^\.tessera-(\d+)-[\da-f-]{36}\.partial$/;

export const temporaryPathIn = (folder: string) => join(folder, `.tessera-${process.pid}-${randomUUID()}.partial`);

/** A virus scanner may hold it, and Node retries only when recursive. */
const remove = (path: string) => rm(path, { force: true, recursive: true, maxRetries: 10 }).catch(() => {});

/** Never fails. If a folder above has been renamed meanwhile, it is found there: no other file has its name. */
export async function removeTemporary(path: string): Promise<void> {
  await remove(path);
  let gone = path;
  while (gone !== dirname(gone) && !existsSync(dirname(gone))) gone = dirname(gone);
  if (gone === path) return;
  const parent = dirname(gone);
  for (const name of await readdir(parent).catch(() => [])) await remove(join(parent, name, relative(gone, path)));
}

export function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Never fails: what cannot be listed or removed, such as another user's, is in nobody's way. */
export function removeAbandonedFiles(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const pid = TEMPORARY_NAME.exec(name)?.[1];
      if (pid && hasEnded(Number(pid))) rmSync(join(folder, name), { recursive: true, force: true });
    }
  } catch {}
}
