import { saveFrame } from './frames.ts';
import { type Player, setVolume, stepFrames, toggleMuted, togglePlaying, useVolume } from './state.ts';

const SKIP_SECONDS = 5;
const VOLUME_STEP = 0.1;

/** For the `?` sheet. */
export const videoKeyLines: [label: string, keys: string][] = [
  ['Play, pause', 'Space'],
  ['Back, forward one frame', ', .'],
  [`Back, forward ${SKIP_SECONDS} seconds`, 'Shift+Left Shift+Right'],
  ['Louder, quieter', 'Up Down'],
  ['Mute', 'Shift+M'],
  ['Save the frame as a photo', 'Shift+C'],
  ['Play a Live Photo', 'Shift+L'],
];

/** While the video is zoomed, Shift and the arrows pan it. */
export function videoKeys(player: Player | undefined, isZoomed: boolean): Record<string, () => void> {
  if (!player?.playback) return {};
  const skip = (seconds: number) => () => {
    player.element.currentTime += seconds;
  };
  return {
    Space: () => togglePlaying(player),
    ',': () => stepFrames(player, -1),
    '.': () => stepFrames(player, 1),
    Up: () => setVolume(useVolume.getState().volume + VOLUME_STEP),
    Down: () => setVolume(useVolume.getState().volume - VOLUME_STEP),
    'Shift+M': toggleMuted,
    'Shift+C': () => saveFrame(player),
    ...(!isZoomed && { 'Shift+Left': skip(-SKIP_SECONDS), 'Shift+Right': skip(SKIP_SECONDS) }),
  };
}
