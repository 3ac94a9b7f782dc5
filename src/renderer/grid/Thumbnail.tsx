import { ImageOff } from 'lucide-react';
import { type Ref, useRef, useState } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { pictureUrl } from '../../shared/pictures.ts';
import { useThumbnail } from '../engine/thumbnails.ts';
import { usePixelRatio } from '../ui/usePixelRatio.ts';
import styles from './Tile.module.css';
import { useSharperUrl } from './useSharperUrl.ts';

interface Props {
  photo: Pick<Photo, 'id' | 'pictureKey'> | undefined;
  /** Takes the thumbnail's place. */
  url?: string;
  /** A video's frame that matched a search, in place of its poster. */
  frameId?: string;
  ref?: Ref<HTMLImageElement>;
}

/** Fills its parent. The parent carries the accessible name. */
export function Thumbnail({ photo, url, frameId, ref }: Props) {
  // A photo whose row has changed is worth another try.
  const [failedFor, setFailedFor] = useState<typeof photo>();
  const thumbnail = useThumbnail(frameId ? undefined : photo);
  const source = frameId ? pictureUrl('example', frameId) : (url ?? thumbnail);
  if (!photo || !source) return null;
  if (failedFor === photo) return <ImageOff className={styles.missing} />;
  return (
    <img
      ref={ref}
      className={styles.picture}
      src={source}
      alt=""
      decoding="async"
      draggable={false}
      onError={() => setFailedFor(photo)}
    />
  );
}

/** For a parent of this size. Where the screen has more pixels there than the thumbnail, a preview follows it. */
export function SharpThumbnail({ photo, width, height }: { photo: Photo; width: number; height: number }) {
  const scale = Math.min(1, usePixelRatio() * Math.max(width / photo.width, height / photo.height));
  const image = useRef<HTMLImageElement>(null);
  return <Thumbnail ref={image} photo={photo} url={useSharperUrl(photo, scale, image)} />;
}
