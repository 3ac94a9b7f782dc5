import { Camera, Pause, Play, StepBack, StepForward, Volume2, VolumeX } from 'lucide-react';
import { type CSSProperties, type InputHTMLAttributes, useCallback, useSyncExternalStore } from 'react';
import type { Playback } from '../../shared/contract/videos.ts';
import { formatDuration, formatTime } from '../../shared/videoTime.ts';
import { IconButton } from '../ui/Button.tsx';
import { classes } from '../ui/format.ts';
import { saveFrame } from './frames.ts';
import {
  frameAt,
  lastFrameOf,
  type Player,
  setVolume,
  showFrame,
  stepFrames,
  toggleMuted,
  togglePlaying,
  usePlayer,
  useVolume,
} from './state.ts';
import styles from './Video.module.css';

const EVENTS = ['play', 'pause', 'playing', 'waiting', 'seeking', 'seeked', 'timeupdate', 'loadeddata', 'canplay'];

/** A value of the element, which is read again at each frame that it shows. */
function useElement<Value>(element: HTMLVideoElement, read: () => Value): Value {
  const subscribe = useCallback(
    (listener: () => void) => {
      const listening = new AbortController();
      for (const type of EVENTS) element.addEventListener(type, listener, listening);
      let request = element.requestVideoFrameCallback(function onFrame() {
        listener();
        request = element.requestVideoFrameCallback(onFrame);
      });
      return () => {
        listening.abort();
        element.cancelVideoFrameCallback(request);
      };
    },
    [element],
  );
  return useSyncExternalStore(subscribe, read);
}

type RangeProps = InputHTMLAttributes<HTMLInputElement> & { value: number; max: number; onPick(value: number): void };

function Range({ className, onPick, ...rest }: RangeProps) {
  return (
    <input
      {...rest}
      type="range"
      className={classes(styles.range, className)}
      style={{ '--filled': rest.value / (rest.max || 1) } as CSSProperties}
      onChange={({ currentTarget }) => onPick(currentTarget.valueAsNumber)}
      // After a drag the arrows step through the photos again.
      onPointerUp={({ currentTarget }) => currentTarget.closest('main')?.focus()}
    />
  );
}

function Position({ player, playback }: { player: Player; playback: Playback }) {
  const { element } = player;
  const last = lastFrameOf(playback);
  const frame = useElement(element, () => Math.min(last, frameAt(element.currentTime, playback)));
  const length = formatDuration(playback.duration);
  const time = frame === last ? length : formatTime(frame / playback.frameRate);
  return (
    <>
      <span className={styles.time}>{time}</span>
      <Range
        aria-label="Position"
        aria-valuetext={`${time} of ${length}`}
        value={frame}
        max={last}
        onPick={(picked) => showFrame(player, picked)}
      />
      <span className={styles.time}>{length}</span>
    </>
  );
}

function Controls({ player, playback }: { player: Player; playback: Playback }) {
  const { element } = player;
  const isPaused = useElement(element, () => element.paused);
  const isWaiting = useElement(
    element,
    () => element.readyState < (element.paused ? element.HAVE_CURRENT_DATA : element.HAVE_FUTURE_DATA),
  );
  const loudness = useVolume(({ volume, muted }) => (muted ? 0 : volume));
  return (
    <>
      {isWaiting && <span className={styles.waiting} role="progressbar" aria-label="Loading the video" />}
      <fieldset className={styles.controls} aria-label="Video controls" data-paused={isPaused || undefined}>
        <IconButton
          icon={StepBack}
          label="Previous frame"
          shortcut=","
          preventFocusOnPress
          onPress={() => stepFrames(player, -1)}
        />
        <IconButton
          icon={isPaused ? Play : Pause}
          label={isPaused ? 'Play' : 'Pause'}
          shortcut="Space"
          className={styles.play}
          preventFocusOnPress
          onPress={() => togglePlaying(player)}
        />
        <IconButton
          icon={StepForward}
          label="Next frame"
          shortcut="."
          preventFocusOnPress
          onPress={() => stepFrames(player, 1)}
        />
        <Position player={player} playback={playback} />
        <IconButton
          icon={Camera}
          label="Save this frame as a photo"
          shortcut="Shift+C"
          preventFocusOnPress
          onPress={() => saveFrame(player)}
        />
        <IconButton
          icon={loudness > 0 ? Volume2 : VolumeX}
          label={loudness > 0 ? 'Mute' : 'Unmute'}
          shortcut="Shift+M"
          preventFocusOnPress
          onPress={toggleMuted}
        />
        <Range
          aria-label="Volume"
          className={styles.volume}
          value={Math.round(loudness * 100)}
          max={100}
          step={5}
          onPick={(percent) => setVolume(percent / 100)}
        />
      </fieldset>
    </>
  );
}

/** Floats over the viewer's video, if it shows one. */
export function VideoControls() {
  const { player } = usePlayer();
  if (player?.failure) {
    return (
      <p className={styles.failure} role="alert">
        This video cannot be played. {player.failure}
      </p>
    );
  }
  return player?.playback ? <Controls player={player} playback={player.playback} /> : null;
}
