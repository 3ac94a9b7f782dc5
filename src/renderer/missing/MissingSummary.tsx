import { BookImage, Heart, ImageOff, Star, Tag } from 'lucide-react';
import type { MissingPhoto } from '../../shared/contract/missing.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { countOf } from '../ui/format.ts';
import styles from './Missing.module.css';

/** The picture, where it was, and the marks that wait. */
export function MissingSummary({ photo }: { photo: MissingPhoto }) {
  const { name, path, rating, favourite, tags, albums, hasThumbnail } = photo;
  const marks = [
    rating !== 0 && { icon: Star, text: rating < 0 ? 'Rejected' : countOf(rating, 'star') },
    favourite && { icon: Heart, text: 'Favourite' },
    tags.length > 0 && { icon: Tag, text: tags.join(', ') },
    albums.length > 0 && { icon: BookImage, text: albums.join(', ') },
  ].filter((mark) => mark !== false);
  return (
    <div className={styles.summary}>
      <div className={styles.thumbnail}>{hasThumbnail ? <Thumbnail photo={photo} /> : <ImageOff />}</div>
      <div>
        <strong>{name}</strong>
        <p className={styles.marks}>
          {marks.map(({ icon: Icon, text }) => (
            <span key={Icon.displayName}>
              <Icon size={13} />
              {text}
            </span>
          ))}
        </p>
        <small>{path}</small>
      </div>
    </div>
  );
}
