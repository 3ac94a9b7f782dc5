import { useEffect, useRef, useState } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { startOf, usePlayer, useVolume } from './state.ts';
import { useVideoSource } from './useVideoSource.ts';
import styles from './Video.module.css';

const SECONDS_AHEAD = 10;

/** Fills its parent, where it lies over the poster once it has a frame. `VideoControls` drives it. */
export function ViewerVideo({ photo: { id, name } }: { photo: Pick<Photo, 'id' | 'name'> }) {
  const ref = useRef<HTMLVideoElement>(null);
  const [hasFrame, setHasFrame] = useState(false);
  const { playback, failure } = useVideoSource(ref, id, SECONDS_AHEAD, () => startOf(id));
  const { volume, muted } = useVolume();

  useEffect(() => {
    if (ref.current) usePlayer.setState({ player: { id, element: ref.current, playback, failure } });
    return () => usePlayer.setState({ player: undefined });
  }, [id, playback, failure]);
  useEffect(() => {
    if (ref.current) ref.current.volume = volume;
  }, [volume]);

  return (
    <video
      ref={ref}
      className={styles.video}
      aria-label={name}
      data-shown={hasFrame || undefined}
      muted={muted}
      preload="auto"
      disablePictureInPicture
      onLoadedData={() => setHasFrame(true)}
    />
  );
}
