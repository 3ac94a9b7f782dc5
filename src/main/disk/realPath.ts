import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Follows the links in as much of an absolute path as exists, so that a file on an unplugged drive is still known. */
export function realPathOfExistingPart(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOfExistingPart(dirname(path)), basename(path));
  }
}
