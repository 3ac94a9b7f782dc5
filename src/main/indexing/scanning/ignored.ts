import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, subpathWithin } from '../../library/subpaths.ts';

/** Hidden files, the trash of each system, the caches of network drives, programs, and their data and libraries. */
const IGNORED_NAME =
  /^(\..*|@eaDir|@Recycle|@Recently-Snapshot|#recycle|#snapshot|\$RECYCLE\.BIN|RECYCLER|System Volume Information|lost\+found|__MACOSX|node_modules|AppData|Thumbs\.db|desktop\.ini|.*\.(app|photoslibrary|photolibrary|aplibrary|lrdata|lrlibrary|cocatalog))$/is;

/** Of Photos, iPhoto or Aperture. */
export const isAppleLibraryName = (name: string): boolean => /\.(photos?library|aplibrary)$/i.test(name);

export function isIgnoredName(name: string): boolean {
  return IGNORED_NAME.test(name);
}

/**
 * Whether a scan passes over `name` in `directory`. People call their own folders Library too, so that of macOS is
 * known by what it holds, which also finds it in a copy of a home folder on another system.
 */
export function isIgnoredEntry(directory: string, name: string): boolean {
  return isIgnoredName(name) || (name === 'Library' && existsSync(join(directory, name, 'Application Support')));
}

/** Whether a scan of `root` passes over `path`. The watched folder itself may have any name, and lie anywhere. */
export function isIgnoredPath(root: string, path: string, libraryFolder: string): boolean {
  const subpath = subpathWithin(root, path);
  if (!subpath) return false;
  if (isInside(libraryFolder, path)) return true;
  let directory = root;
  for (const name of subpath.split('/')) {
    if (isIgnoredEntry(directory, name)) return true;
    directory += `/${name}`;
  }
  return false;
}
