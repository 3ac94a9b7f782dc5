import { ImageOff } from 'lucide-react';
import { useState } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { photoUrl } from '../engine/photos.ts';
import styles from './Tile.module.css';

/** Fills its parent. The parent carries the accessible name. */
export function Thumbnail({ photo }: { photo: Pick<Photo, 'id' | 'pictureKey'> | undefined }) {
  // A photo whose row has changed is worth another try.
  const [failedFor, setFailedFor] = useState<typeof photo>();
  if (!photo) return null;
  if (failedFor === photo) return <ImageOff className={styles.missing} />;
  return (
    <img
      className={styles.picture}
      src={photoUrl(photo)}
      alt=""
      decoding="async"
      draggable={false}
      onError={() => setFailedFor(photo)}
    />
  );
}
