import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, type WriteFileOptions, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A reader sees the old file or the new, never a part. */
export function replaceFile(path: string, contents: Uint8Array | string, options?: WriteFileOptions): void {
  const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, contents, options);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
