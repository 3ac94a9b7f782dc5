// Temporary files and folders carry their process's id, so that what a killed one leaves can be found.
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const TEMPORARY_NAME = /^\.tessera-(\d+)-[\da-f-]{36}\.partial$/;

export const temporaryPathIn = (folder: string) => join(folder, `.tessera-${process.pid}-${randomUUID()}.partial`);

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
