import { useEffect, useRef, useState } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { useVideoSource } from './useVideoSource.ts';
import { useWarmUp } from './useWarmUp.ts';
import styles from './Video.module.css';

const SECONDS_AHEAD = 1.5;
/** A pointer that only crosses a tile starts nothing. */
const REST_MS = 250;

/** Plays an item muted and in a loop, over its parent's picture. If it cannot, that picture stays. */
function VideoPreview({ id, from = 0 }: { id: number; from?: number }) {
  const ref = useRef<HTMLVideoElement>(null);
  const [isPlaying, setPlaying] = useState(false);
  useVideoSource(ref, id, SECONDS_AHEAD, () => ({ seconds: from, plays: true }));
  return (
    <video
      ref={ref}
      className={styles.preview}
      data-shown={isPlaying || undefined}
      muted
      loop
      disablePictureInPicture
      onPlaying={() => setPlaying(true)}
    />
  );
}

/** Covers a tile, and previews its item while the pointer rests on it. */
export function HoverPreview({ photo, from }: { photo: Photo; from?: number }) {
  const [hover, setHover] = useState<'entered' | 'resting'>();
  useWarmUp(photo);
  useEffect(() => {
    if (hover !== 'entered') return;
    const timer = setTimeout(() => setHover('resting'), REST_MS);
    return () => clearTimeout(timer);
  }, [hover]);
  return (
    <span
      className={styles.hoverArea}
      aria-hidden
      onPointerEnter={({ buttons }) => buttons === 0 && setHover('entered')}
      onPointerLeave={() => setHover(undefined)}
    >
      {hover === 'resting' && photo.online && <VideoPreview id={photo.id} from={from} />}
    </span>
  );
}
