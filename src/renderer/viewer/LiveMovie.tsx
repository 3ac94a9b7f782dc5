import { CircleDotDashed } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { acceleratorOf } from '../commands/keys.ts';
import { isInOverlay, isTyping } from '../commands/listen.ts';
import { toast } from '../ui/toast.tsx';
import { useVolume } from '../video/state.ts';
import { useVideoSource } from '../video/useVideoSource.ts';
import styles from './LiveMovie.module.css';

const SECONDS_AHEAD = 4;
/** Longer than either press of a double click, which zooms. */
const HOLD_MS = 300;

/** What started the movie. Hovering plays it without sound. */
type Cause = 'hover' | 'hold' | 'press';

function Movie({ id, isSilent, onEnd }: { id: number; isSilent: boolean; onEnd(): void }) {
  const ref = useRef<HTMLVideoElement>(null);
  const [isPlaying, setPlaying] = useState(false);
  const { failure } = useVideoSource(ref, id, SECONDS_AHEAD, () => ({ seconds: 0, plays: true }));
  const { volume, muted } = useVolume();
  useEffect(() => {
    if (ref.current) ref.current.volume = volume;
  }, [volume]);
  useEffect(() => {
    if (!failure) return;
    toast(`The movie cannot be played. ${failure}`);
    onEnd();
  }, [failure, onEnd]);
  return (
    <video
      ref={ref}
      className={styles.movie}
      data-playing={isPlaying || undefined}
      muted={muted || isSilent}
      disablePictureInPicture
      onPlaying={() => setPlaying(true)}
      onEnded={onEnd}
    />
  );
}

/** Fills a live photo in the viewer. Its movie plays once: on its badge, by key, or while the photo is held down. */
export function LiveMovie({ id }: { id: number }) {
  const layer = useRef<HTMLDivElement>(null);
  const [cause, setCause] = useState<Cause>();
  const toggle = () => setCause(cause === 'press' ? undefined : 'press');
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (acceleratorOf(event) === 'Shift+L' && !event.repeat && !isInOverlay() && !isTyping()) toggle();
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let timer: number | undefined;
    const hold = ({ button, target }: PointerEvent) => {
      const isOnPhoto = button === 0 && !(target as Element).closest('button');
      if (isOnPhoto) timer = window.setTimeout(() => setCause('hold'), HOLD_MS);
    };
    const release = () => {
      clearTimeout(timer);
      setCause((now) => (now === 'hold' ? undefined : now));
    };
    // On the pane, since the boxes of faces lie over the photo.
    layer.current?.closest<HTMLElement>('[data-pane]')?.addEventListener('pointerdown', hold, { signal });
    for (const type of ['pointerup', 'pointercancel']) window.addEventListener(type, release, { signal });
    window.addEventListener('keydown', (event) => onKeyDown(event), { signal, capture: true });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: only keeps two presses of the badge from zooming
    <div ref={layer} className={styles.layer} onDoubleClick={(event) => event.stopPropagation()}>
      {cause && <Movie id={id} isSilent={cause === 'hover'} onEnd={() => setCause(undefined)} />}
      <Button
        className={styles.badge}
        aria-label="Play Live Photo"
        aria-pressed={cause !== undefined}
        preventFocusOnPress
        onPress={toggle}
        onHoverStart={() => setCause(cause ?? 'hover')}
        onHoverEnd={() => cause === 'hover' && setCause(undefined)}
      >
        <CircleDotDashed size={14} /> Live
      </Button>
    </div>
  );
}
