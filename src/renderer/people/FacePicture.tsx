import { UserRound } from 'lucide-react';
import { useState } from 'react';
import type { Face } from '../../shared/contract/people.ts';
import { faceUrl } from '../../shared/faces.ts';
import { classes } from '../ui/format.ts';
import styles from './People.module.css';

/** A square that shows a face. Its parent carries the accessible name. */
export function FacePicture({ face, className }: { face: Face; className?: string }) {
  const url = faceUrl(face);
  const [failed, setFailed] = useState<string>();
  return (
    <div className={classes(styles.picture, className)}>
      {failed === url ? (
        <UserRound size={32} />
      ) : (
        <img src={url} alt="" loading="lazy" decoding="async" draggable={false} onError={() => setFailed(url)} />
      )}
    </div>
  );
}
