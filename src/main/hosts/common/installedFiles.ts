import { join } from 'node:path';
import envPaths from 'env-paths';

/** The library of the desktop app, and of a command that names no other. */
export const defaultLibraryFolder = () => join(envPaths('Tessera', { suffix: '' }).data, 'library');

/** From this module's source, or from its bundle in `out/main`. */
const TO_ROOT = import.meta.url.endsWith('.ts') ? '../../../..' : '../..';

export const packageFile = (...names: string[]) => join(import.meta.dirname, TO_ROOT, ...names);
