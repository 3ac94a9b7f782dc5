import type { Rect } from '../../shared/contract/query.ts';
import { boundsOf } from '../../shared/regions.ts';
import { outlineOf, pathOf } from './editing.ts';
import { rectStyle } from './gestures.ts';
import styles from './RegionPicker.module.css';

const FAR: Rect = [-100, -100, 200, 200];

/** Outlines parts of a photo as one shape and shades the rest. With `at`, their bounding rectangle is moved there. */
export function Shape({ rects, at }: { rects: Rect[]; at?: Rect }) {
  const bounds = boundsOf(rects);
  const outline = outlineOf(rects);
  return (
    <div className={styles.shape} style={rectStyle(at ?? bounds)} data-shape>
      <svg viewBox={bounds.join(' ')} preserveAspectRatio="none" aria-hidden="true">
        <path className={styles.shade} d={pathOf([FAR, ...rects])} />
        <path className={styles.halo} d={outline} />
        <path className={styles.edge} d={outline} />
      </svg>
    </div>
  );
}
