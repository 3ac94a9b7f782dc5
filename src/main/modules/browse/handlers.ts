import type { browseCalls } from '../../../shared/contract/browse.ts';
import { getDetails, getPhotos, listPhotos, photoAt } from '../../library/listing.ts';
import { getPaths, getSummaries } from '../../library/summaries.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { currentFilter } from './currentFilter.ts';
import { readThumbnails } from './thumbnails.ts';

export function browseHandlers(context: EngineContext): HandlersOf<typeof browseCalls> {
  const { db, pictures } = context;
  return {
    'photos.layout': ({ filter, sort }) => listPhotos(db, filter, sort),
    'photos.get': ({ ids }) => getPhotos(db, ids),
    'photos.details': ({ ids }) =>
      getDetails(db, ids).map((photo) => Object.assign(photo, { thumbnail: pictures.thumbnailOf(photo.pictureKey) })),
    'photos.thumbnails': ({ ids }) => readThumbnails(context, ids),
    'photos.summaries': ({ ids }) => getSummaries(db, ids, (key) => pictures.thumbnailOf(key)),
    'photos.paths': ({ ids }) => getPaths(db, ids),
    'photos.find': ({ paths }) => paths.map((path) => photoAt(db, path) ?? null),
    'filters.current': ({ filter }) => currentFilter(db, filter),
  };
}
