import type { CSSProperties } from 'react';
import type { Rect } from '../../shared/contract/query.ts';
import { rectStyle } from '../region/gestures.ts';
import { usePicture } from '../search/picture/usePicture.ts';
import styles from './Canvas.module.css';
import { useSelectedPart } from './selectedPart.ts';

/** Over a result's tile, which the photo covers: where each part of the canvas lies. */
export function PartOutlines({ id, rects }: { id: number; rects: Rect[] }) {
  const picture = usePicture({ photoId: id });
  const selected = useSelectedPart(({ index }) => index);
  if (!picture) return null;
  return (
    <div className={styles.outlines}>
      <div style={{ '--aspect': picture.aspect } as CSSProperties}>
        {rects.map((rect, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: parts have no other identity.
          <span key={index} style={rectStyle(rect)} data-outline data-selected={index === selected || undefined} />
        ))}
      </div>
    </div>
  );
}
