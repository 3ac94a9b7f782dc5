import pLimit from 'p-limit';
import { type RefObject, useEffect, useState } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { previewKindFor } from '../../shared/pictures.ts';
import { photoUrl } from '../engine/photos.ts';
import { whenScrollingRests } from '../engine/stillness.ts';
import { useThumbnail } from '../engine/thumbnails.ts';
import { useViewer } from '../viewer/state.ts';

/** A tile that is scrolled past sooner costs no decoding. */
const REST_MS = 150;
/** Leaves connections free for thumbnails, and workers for what the user does next. */
const inTurn = pLimit(2);

/** Gives a decoded preview, once `image` has turned out to hold less than `scale` of the photo. */
export function useSharperUrl(photo: Photo, scale: number, image: RefObject<HTMLImageElement | null>) {
  const [ready, setReady] = useState<{ url: string; pictureKey: string }>();
  const isCovered = useViewer(({ ids }) => ids !== null);
  const hasThumbnail = useThumbnail(photo) !== undefined;
  const { pictureKey } = photo;
  const url = photoUrl(photo, previewKindFor(scale));
  const neededWidth = Math.floor(scale * photo.width);
  useEffect(() => {
    if (isCovered || !hasThumbnail) return;
    let isWanted = true;
    async function load() {
      if (!isWanted) return;
      await Object.assign(new Image(), { src: url }).decode();
      if (isWanted) setReady({ url, pictureKey });
    }
    async function sharpen(shown: HTMLImageElement) {
      if (!shown.complete) await shown.decode();
      if (shown.naturalWidth >= neededWidth) return;
      // A tile stays in the page for long enough while it scrolls by, and each preview decodes an original.
      await whenScrollingRests();
      await inTurn(load);
    }
    // Where the file cannot be read, the thumbnail stays.
    const timer = setTimeout(() => image.current && sharpen(image.current).catch(() => {}), REST_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [url, pictureKey, neededWidth, isCovered, hasThumbnail, image]);
  return ready?.pictureKey === pictureKey ? ready.url : undefined;
}
