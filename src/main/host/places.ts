import { join } from 'node:path';
import envPaths from 'env-paths';

/** The library of the desktop app, and of a command that names no other. */
export const defaultLibraryFolder = () => join(envPaths('Tessera', { suffix: '' }).data, 'library');

/** A file of the package. All bundles lie in `out/main`. */
export const packageFile = (...names: string[]) => join(import.meta.dirname, '..', '..', ...names);
