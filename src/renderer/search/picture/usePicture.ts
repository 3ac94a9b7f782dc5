import type { Source } from '../../../shared/contract/query.ts';
import { pictureUrl } from '../../../shared/pictures.ts';
import { photoUrl, usePhoto } from '../../engine/photos.ts';
import { useCall } from '../../engine/queries.ts';
import { thumbnailCache } from '../../engine/thumbnails.ts';

export interface PictureView {
  name: string;
  /** Width over height. */
  aspect: number;
  thumbnail: string;
  /** The original, where it can be had. */
  full?: string;
}

/** Undefined while it loads, and for a picture that has left the library. */
export function usePicture(source: Source | undefined): PictureView | undefined {
  const photo = usePhoto(source && 'photoId' in source ? source.photoId : null);
  const outsideId = source && 'outsideId' in source ? source.outsideId : '';
  const outside = useCall('pictures.get', { source: { outsideId } }, { enabled: outsideId !== '' }).data;
  if (outside)
    return { name: outside.name, aspect: outside.width / outside.height, thumbnail: pictureUrl('example', outsideId) };
  if (!photo) return undefined;
  return {
    name: photo.name,
    aspect: photo.width / photo.height,
    thumbnail: thumbnailCache.get(photoUrl(photo)) ?? photoUrl(photo),
    full: photo.online ? photoUrl(photo, 'full') : undefined,
  };
}
