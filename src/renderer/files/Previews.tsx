import type { Photo } from '../../shared/contract/browse.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { formatNumber } from '../ui/format.ts';
import styles from './Previews.module.css';

const CELLS = 12;

/** The first of the photos that a question is about, since they may be out of sight behind it. */
export function Previews({ photos }: { photos: Photo[] }) {
  const shown = photos.length > CELLS ? photos.slice(0, CELLS - 1) : photos;
  return (
    <ul className={styles.previews}>
      {shown.map((photo) => (
        <li key={photo.id} aria-label={photo.name} title={photo.name}>
          <Thumbnail photo={photo} />
        </li>
      ))}
      {shown.length < photos.length && <li>+{formatNumber(photos.length - shown.length)}</li>}
    </ul>
  );
}
