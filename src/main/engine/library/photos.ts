import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { photoCalls } from '../../../shared/contract/photos.ts';
import type { Db } from '../../library/db.ts';
import { findPhoto, getDetails, getPhotos, layoutOf } from '../../library/listing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';

/** Watched folders are stored by their real paths, and the user may name a photo through a link. */
export function photoAt(db: Db, path: string): number | undefined {
  try {
    return findPhoto(db, resolve(path)) ?? findPhoto(db, realpathSync.native(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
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
