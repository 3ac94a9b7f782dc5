import { resolve } from 'node:path';
import type { photoCalls } from '../../../shared/contract/browse.ts';
import type { Db } from '../../library/db.ts';
import { findPhoto, getDetails, getPhotos, layoutOf } from '../../library/listing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { realAsFarAsItGoes } from '../folders/chooser.ts';

/** Watched folders are stored by their real paths, and the user may name a photo through a link. */
export function photoAt(db: Db, path: string): number | undefined {
  return findPhoto(db, resolve(path)) ?? findPhoto(db, realAsFarAsItGoes(resolve(path)));
}

export function photoHandlers({ db, pictures }: EngineContext): HandlersOf<typeof photoCalls> {
  return {
    'photos.layout': ({ filter, sort }) => layoutOf(db, filter, sort),
    'photos.get': ({ ids }) => getPhotos(db, ids),
    'photos.details': ({ ids }) =>
      getDetails(db, ids).map((photo) => Object.assign(photo, { thumbnail: pictures.thumbnailOf(photo.version) })),
    'photos.find': ({ paths }) => paths.map((path) => photoAt(db, path) ?? null),
  };
}
