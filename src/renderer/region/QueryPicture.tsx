import type { ReactNode } from 'react';
import type { PictureView } from '../search/picture/usePicture.ts';
import styles from './RegionPicker.module.css';

/** The photo, as large as its container allows, with `children` laid exactly over it. */
export function QueryPicture({ picture, children }: { picture: PictureView | undefined; children?: ReactNode }) {
  return (
    <div className={styles.picture}>
      {picture && (
        <div className={styles.photo}>
          <img src={picture.thumbnail} alt={picture.name} draggable={false} />
          {picture.full && <img src={picture.full} alt="" decoding="async" draggable={false} />}
          {children}
        </div>
      )}
    </div>
  );
}
