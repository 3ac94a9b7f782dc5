import type { Change, organiseCalls } from '../../../shared/contract/organise.ts';
import { counted } from '../../../shared/plural.ts';
import { getAlbumFolder, moveAlbum } from '../../library/albumFolders.ts';
import {
  addToAlbum,
  albumName,
  createAlbum,
  deleteAlbum,
  listAlbums,
  removeFromAlbum,
  renameAlbum,
} from '../../library/albums.ts';
import { setMark } from '../../library/marks.ts';
import { markWithStackMembers } from '../../library/markWithStackMembers.ts';
import { renameOrMergeTag } from '../../library/tagRenaming.ts';
import { addTag, deleteTag, findTag, listTags, removeTag, spellingOf, tagPath } from '../../library/tags.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { noteUntagged } from '../suggestions/index.ts';

export function organiseHandlers({ db, history, scopeOf }: EngineContext): HandlersOf<typeof organiseCalls> {
  const edit = <Result extends Change>(work: () => Result) => history.edit(['marks'], work);

  const mark = markWithStackMembers.bind(null, db);

  const intoAlbum = (id: number, ids: number[]) => {
    const name = albumName(db, id);
    return mark(
      ids,
      (some) => addToAlbum(db, id, some),
      (photos) => `Added ${photos} to ${name}`,
    );
  };

  return {
    'photos.rate': ({ ids, rating }) =>
      edit(() =>
        mark(
          ids,
          (some) => setMark(db, 'rating', some, rating),
          (photos) => (rating ? `Gave ${photos} ${counted(rating, 'star')}` : `Cleared the rating of ${photos}`),
        ),
      ),

    'photos.favourite': ({ ids, favourite }) =>
      edit(() =>
        mark(
          ids,
          (some) => setMark(db, 'favourite', some, Number(favourite)),
          (photos) => (favourite ? `Added ${photos} to Favourites` : `Removed ${photos} from Favourites`),
        ),
      ),

    'tags.list': () => listTags(db, scopeOf({})),
    'tags.add': ({ ids, tag }) =>
      edit(() => {
        const paths = [tag].flat();
        return mark(
          ids,
          (some) => Math.max(...paths.map((path) => addTag(db, some, path))),
          (photos) => `Tagged ${photos} ${[...new Set(paths.map((path) => spellingOf(db, path)))].join(', ')}`,
        );
      }),
    'tags.remove': ({ ids, tag }) =>
      edit(() => {
        const untagged: number[][] = [];
        const untag = (some: number[]) => {
          const removed = removeTag(db, some, tag);
          untagged.push(removed);
          return removed.length;
        };
        const change = mark(ids, untag, (photos) => `Took ${spellingOf(db, tag)} off ${photos}`);
        const tagId = findTag(db, tag)?.id;
        if (tagId) noteUntagged(db, tagId, untagged.flat());
        return change;
      }),
    'tags.rename': ({ id, to }) =>
      history.edit(['marks', 'searches'], () => {
        const from = tagPath(db, id);
        const { moved, merged } = renameOrMergeTag(db, id, to);
        const now = spellingOf(db, to);
        return { changed: moved, label: merged.has(id) ? `Merged ${from} into ${now}` : `Renamed ${from} to ${now}` };
      }),
    'tags.delete': ({ id }) =>
      edit(() => ({ label: `Deleted the tag ${tagPath(db, id)}`, changed: deleteTag(db, id) })),

    'albums.list': () => listAlbums(db),
    'albums.create': ({ name, ids, folderId }) =>
      edit(() => {
        const id = createAlbum(db, name);
        if (folderId) moveAlbum(db, id, getAlbumFolder(db, folderId).id);
        return { id, changed: Math.max(1, intoAlbum(id, ids).changed), label: `Made the album ${name}` };
      }),
    'albums.rename': ({ id, name }) =>
      edit(() => ({ label: `Renamed ${albumName(db, id)} to ${name}`, changed: renameAlbum(db, id, name) })),
    'albums.delete': ({ id }) =>
      edit(() => ({ label: `Deleted the album ${albumName(db, id)}`, changed: deleteAlbum(db, id) })),
    'albums.add': ({ id, ids }) => edit(() => intoAlbum(id, ids)),
    'albums.remove': ({ id, ids }) =>
      edit(() =>
        mark(
          ids,
          (some) => removeFromAlbum(db, id, some),
          (photos) => `Removed ${photos} from ${albumName(db, id)}`,
        ),
      ),

    'history.get': () => history.labels,
    'history.undo': () => history.undo(),
    'history.redo': () => history.redo(),
  };
}
