import { useRef } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import type { Rect } from '../../shared/contract/query.ts';
import { relativeTo, WHOLE } from '../../shared/regions.ts';
import { SharpThumbnail } from '../grid/Thumbnail.tsx';
import { useSize } from '../ui/useSize.ts';
import { clamp } from './editing.ts';
import { rectStyle } from './gestures.ts';
import styles from './RegionPicker.module.css';

/** A crop shows a little round its match, and at least this share of the photo's shorter side. */
const MARGIN = 1.15;
const MIN_SIDE = 0.15;

/** The square of the photo that shows a match. */
function squareRound([x, y, width, height]: Rect, aspect: number): Rect {
  const shorter = Math.min(1, aspect);
  const side = clamp(MARGIN * Math.max(width * aspect, height), MIN_SIDE * shorter, shorter);
  const across = side / aspect;
  return [clamp(x + (width - across) / 2, 0, 1 - across), clamp(y + (height - side) / 2, 0, 1 - side), across, side];
}

/** Fills a square tile with the part of the photo that matched. */
export function MatchCrop({ photo, rect }: { photo: Photo; rect: Rect }) {
  const tile = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(tile);
  const whole = relativeTo(squareRound(rect, photo.width / photo.height), WHOLE);
  return (
    <div ref={tile} className={styles.crop} data-crop>
      <div style={rectStyle(whole)}>
        <SharpThumbnail photo={photo} width={width * whole[2]} height={height * whole[3]} />
      </div>
    </div>
  );
}
