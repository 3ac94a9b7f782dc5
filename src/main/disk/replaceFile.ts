import { chmodSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { renameWithRetriesSync } from './rename.ts';
import { temporaryPathIn } from './temporaryFiles.ts';

/**
 * A reader sees the old file or the new, never a part. Not `write-file-atomic` or `atomically`: both ignore a short
 * write, so on a full disk they rename a truncated file over the old one.
 */
export function replaceFile(
  path: string,
  contents: Uint8Array | string,
  { mode, flush }: { mode?: number; flush?: boolean } = {},
): void {
  const temporary = temporaryPathIn(dirname(path));
  try {
    writeFileSync(temporary, contents, { mode, flush });
    // The umask has narrowed it, which would lock others out of a shared sidecar.
    if (mode !== undefined && statSync(temporary).mode !== mode) chmodSync(temporary, mode);
    renameWithRetriesSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
