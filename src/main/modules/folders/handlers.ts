import { basename, resolve } from 'node:path';
import type { foldersCalls } from '../../../shared/contract/folders.ts';
import type { missingCalls } from '../../../shared/contract/missing.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { realPathOfExistingPart } from '../../disk/realPath.ts';
import { whosePhotos } from '../../indexing/identity/folderContents.ts';
import { retirePhoto } from '../../indexing/identity/recognise.ts';
import { isIgnoredPath } from '../../indexing/scanning/ignored.ts';
import { listDirectories } from '../../library/directories.ts';
import {
  absorbRoot,
  getRoot,
  insertRoot,
  listRemovedRoots,
  listRoots,
  relinkRoot,
  retireRoot,
  rootsAround,
  setRemoved,
} from '../../library/folders.ts';
import { countDisplaced, releaseDisplaced } from '../../library/offline.ts';
import { isInside, subpathWithin } from '../../library/subpaths.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { findAppleLibraries } from './appleLibraries.ts';
import { listSubfolders, openableFolder, picturesFolder } from './chooser.ts';
import { describeRemoval, listFolders } from './folderTree.ts';
import { missingHandlers } from './missing.ts';

export function foldersHandlers(context: EngineContext): HandlersOf<typeof foldersCalls & typeof missingCalls> {
  const { db, derived, history, indexer, libraryPaths, workers } = context;
  const covers = (outer: string, inner: string) =>
    isInside(outer, inner) && !isIgnoredPath(outer, inner, libraryPaths.folder);
  const overlap = (a: string, b: string) => covers(a, b) || covers(b, a);

  /** Undoing such a folder's removal would now show its photos twice. */
  function retireRemovedFoldersAt(path: string, keeps: (removedPath: string) => boolean): void {
    for (const removed of listRemovedRoots(db)) {
      if (!overlap(path, removed.path) || keeps(removed.path)) continue;
      retireRoot(db, removed.id);
      history.clear();
    }
  }

  function add(path: string): { id: number; subpath: string } {
    const around = rootsAround(db, path).find(({ root }) => covers(root.path, path));
    if (around) return { id: around.root.id, subpath: around.subpath };
    const inner = listRoots(db).filter((root) => covers(path, root.path));
    retireRemovedFoldersAt(path, (removedPath) => removedPath === path && inner.length === 0);
    const id = insertRoot(db, path);
    for (const root of inner) absorbRoot(db, root, id, subpathWithin(path, root.path) as string);
    return { id, subpath: '' };
  }

  async function checkedFolder(asked: string): Promise<string> {
    const path = await openableFolder(asked);
    if (!isInside(libraryPaths.folder, path)) return path;
    throw new TesseraError(
      'invalid-input',
      `${asked} is where Tessera keeps its own library. Choose a folder of photos.`,
    );
  }

  /** The stored path of a directory that the library has, also where links lead to it and it cannot be opened. */
  function storedPathOf(asked: string): string | undefined {
    const path = realPathOfExistingPart(resolve(asked));
    const isKnown = rootsAround(db, path).some(
      ({ root, subpath }) => subpath === '' || listDirectories(db, root.id).some((known) => known.subpath === subpath),
    );
    return isKnown ? path : undefined;
  }

  return {
    ...missingHandlers(context),

    'folders.list': () => listFolders(db).map((folder) => ({ ...folder, displaced: countDisplaced(db, folder.id) })),

    async 'folders.add'(input) {
      const path = await checkedFolder(input.path).catch((error) => {
        // A folder whose drive is unplugged is offline, which is no failure.
        const known = storedPathOf(input.path);
        if (known) return known;
        throw error;
      });
      const added = db.write(['folders', 'photos', 'marks'], () => add(path));
      indexer.requestScan();
      return added;
    },

    'folders.describeRemoval': ({ id }) => describeRemoval(db, getRoot(db, id).id),

    'folders.remove': ({ id }) =>
      history.edit(['folders', 'photos', 'marks'], () => ({
        label: `Removed ${basename(getRoot(db, id).path)}`,
        changed: setRemoved(db, id),
      })),

    async 'folders.locate'({ id, path: asked }) {
      const path = await checkedFolder(asked);
      const { path: formerPath } = getRoot(db, id);
      const other = listRoots(db).find((root) => root.id !== id && overlap(root.path, path));
      if (other) throw new TesseraError('conflict', `${path} overlaps ${other.path}, which is already in the library.`);
      // Relinking to the wrong folder would look like the deletion of every photo.
      const isEmpty = describeRemoval(db, id).photos === 0;
      const scope = { folderId: id, subpath: '', onlyWithFile: false };
      if (!isEmpty && (await whosePhotos({ db, derived, pool: workers }, scope, path)) !== 'ours')
        throw new TesseraError('not-found', `${path} does not hold any of the photos of ${formerPath}.`);
      db.write([], () => retireRemovedFoldersAt(path, () => false));
      const change = history.edit(['files', 'folders', 'photos', 'marks'], () => ({
        changed: relinkRoot(db, id, path),
        label: `Relinked ${basename(formerPath)} to ${path}`,
      }));
      indexer.requestScan();
      return change;
    },

    'folders.giveUpDisplaced': ({ id }) =>
      db.write(['folders', 'photos', 'marks'], () => {
        const released = releaseDisplaced(db, getRoot(db, id).id, null);
        for (const photoId of released) retirePhoto(context, photoId);
        return { photos: released.length };
      }),

    'folders.appleLibraries': ({ filter }) => findAppleLibraries(db, filter.folder),
    'folders.suggest': () => ({ path: picturesFolder() }),
    'folders.browse': ({ path }) => listSubfolders(path),
  };
}
