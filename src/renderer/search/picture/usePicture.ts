import { skipToken, useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import type { Source } from '../../../shared/contract/query.ts';
import type { PictureInfo } from '../../../shared/contract/search.ts';
import { pictureUrl } from '../../../shared/pictures.ts';
import { photoUrl, usePhoto } from '../../engine/photos.ts';

export interface Picture {
  name: string;
  /** Width over height. */
  aspect: number;
  thumbnail: string;
  /** The original, where it can be had. */
  full?: string;
}

const useOutsideNames = create<Record<string, string>>(() => ({}));

export function rememberName({ source, name }: PictureInfo): void {
  if ('outsideId' in source) useOutsideNames.setState({ [source.outsideId]: name });
}

async function aspectOf(url: string): Promise<number> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image.naturalWidth / image.naturalHeight;
}

/** Undefined while it loads, and for a picture that has left the library. */
export function usePicture(source: Source | undefined): Picture | undefined {
  const photo = usePhoto(source && 'photoId' in source ? source.photoId : null);
  const outsideId = source && 'outsideId' in source ? source.outsideId : '';
  const url = pictureUrl('example', outsideId);
  const name = useOutsideNames((names) => names[outsideId]) ?? 'a picture from outside the library';
  const aspect = useQuery({ queryKey: [url], queryFn: outsideId ? () => aspectOf(url) : skipToken }).data;
  if (!photo) return aspect ? { name, aspect, thumbnail: url } : undefined;
  return {
    name: photo.name,
    aspect: photo.width / photo.height,
    thumbnail: photoUrl(photo),
    full: photo.online ? photoUrl(photo, 'full') : undefined,
  };
}
