import { stat } from 'node:fs/promises';
import type { PictureInfo, searchesCalls } from '../../../shared/contract/searches.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { nameProblem } from '../../../shared/searchNames.ts';
import type { Picture } from '../../indexing/pictures.ts';
import { filesOfPhotos } from '../../library/files.ts';
import { photoAt } from '../../library/listing.ts';
import { deleteSearch, listSearches, saveSearch, searchName } from '../../library/searches.ts';
import type { EngineContext, HandlersOf } from '../context.ts';

function toInfo({ photoId, key, name, width, height }: Picture): PictureInfo {
  return { source: photoId ? { photoId } : { outsideId: key }, name, width, height };
}

export function searchesHandlers({ db, history, pictures }: EngineContext): HandlersOf<typeof searchesCalls> {
  /** A file that has changed since it was indexed is read afresh: the user means what it shows now. */
  async function pictureAt(path: string): Promise<Picture> {
    const photoId = photoAt(db, path);
    if (!photoId) return pictures.importFile(path);
    const [known] = filesOfPhotos(db, [photoId]);
    const now = await stat(path).catch(() => undefined);
    const hasChanged = now && (now.size !== known?.bytes || now.mtimeMs !== known.modified);
    return hasChanged ? pictures.importFile(path) : pictures.resolve({ photoId });
  }

  /** A search may keep its name, which in an older library it may share. */
  function checkName({ id, name }: { id?: number; name: string }): void {
    const searches = listSearches(db);
    if (searches.some((search) => search.id === id && search.name === name)) return;
    const problem = nameProblem(
      name,
      searches.filter((search) => search.id !== id),
    );
    if (problem) throw new TesseraError('conflict', problem);
  }

  return {
    'pictures.import': async ({ file }) =>
      toInfo(
        await ('path' in file
          ? pictureAt(file.path)
          : pictures.importBytes(file.name, Buffer.from(file.base64, 'base64'))),
      ),
    'pictures.get': ({ source }) => toInfo(pictures.resolve(source)),

    'searches.list': () => listSearches(db),
    'searches.save': (saved) =>
      history.edit(['searches'], () => {
        checkName(saved);
        pictures.keepMomentsIn(saved.search);
        return { id: saveSearch(db, saved), changed: 1, label: `Saved the search ${saved.name}` };
      }),
    'searches.delete': ({ id }) =>
      history.edit(['searches'], () => ({
        label: `Deleted the search ${searchName(db, id)}`,
        changed: deleteSearch(db, id),
      })),
  };
}
