import { subpathWithin } from '../../library/subpaths.ts';

/** Hidden files, the trash of each system, the caches of network drives, and other programs' libraries. */
const IGNORED_NAME =
  /^(\..*|@eaDir|@Recycle|@Recently-Snapshot|#recycle|#snapshot|\$RECYCLE\.BIN|RECYCLER|System Volume Information|lost\+found|__MACOSX|node_modules|Thumbs\.db|desktop\.ini|.*\.(photoslibrary|photolibrary|aplibrary|lrdata|lrlibrary|cocatalog))$/is;

export function isIgnoredName(name: string): boolean {
  return IGNORED_NAME.test(name);
}

/** Whether a scan of `root` passes over `path`. The watched folder itself may have any name. */
export function isIgnoredPath(root: string, path: string, libraryFolder: string): boolean {
  const subpath = subpathWithin(root, path);
  if (!subpath) return false;
  return subpathWithin(libraryFolder, path) !== undefined || subpath.split('/').some(isIgnoredName);
}
