import type { ReactNode } from 'react';
import type { PictureView } from '../search/picture/usePicture.ts';
import styles from './Picker.module.css';

/** The photo, as large as its place allows, with `children` laid exactly over it. */
export function Stage({ picture, children }: { picture: PictureView | undefined; children?: ReactNode }) {
  return (
    <div className={styles.stage}>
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
