import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../../..');
/** Asking the `electron` package for its binary would start a download. */
export const hasElectron = existsSync(join(root, 'node_modules/electron/path.txt'));
