// The video in the viewer, and what can be done with it.
import { create } from 'zustand';
import type { Playback } from '../../shared/contract/videos.ts';
import { useViewer } from '../viewer/state.ts';
import { matchedFrameOf } from './matchedFrames.tsx';
import { play, type Start } from './useVideoSource.ts';

export interface Player {
  id: number;
  element: HTMLVideoElement;
  /** Absent until it is known. */
  playback?: Playback;
  failure?: string;
}

export const usePlayer = create<{ player?: Player }>(() => ({}));

/** The same for every video. */
export const useVolume = create(() => ({ volume: 1, muted: false }));

/** Times in seconds by video, set by whoever opens the viewer on something seen in them. */
export const askedStarts = new Map<number, number>();
useViewer.subscribe(({ ids }) => ids === null && askedStarts.clear());

/** A face opens paused at its moment, and a search's result at the frame that matched. */
export function startOf(id: number): Start {
  const at = askedStarts.get(id) ?? matchedFrameOf(id)?.at;
  return { seconds: at ?? 0, plays: at === undefined };
}

export const isVideoPlaying = (): boolean => usePlayer.getState().player?.element.paused === false;

export function togglePlaying({ element }: Player): void {
  if (element.paused) play(element);
  else element.pause();
}

/** Browsers cut a time to microseconds, which can leave it just short of its frame. */
export const frameAt = (seconds: number, { frameRate }: Playback) => Math.floor(seconds * frameRate + 0.01);

export const lastFrameOf = ({ duration, frameRate }: Playback) => Math.max(0, Math.round(duration * frameRate) - 1);

/** Goes to the middle of the frame, where no rounding can show its neighbour. */
export function showFrame({ element, playback }: Player, frame: number): void {
  if (playback) element.currentTime = (Math.max(0, Math.min(frame, lastFrameOf(playback))) + 0.5) / playback.frameRate;
}

export function stepFrames(player: Player, frames: number): void {
  if (!player.playback) return;
  player.element.pause();
  showFrame(
    player,
    Math.min(frameAt(player.element.currentTime, player.playback), lastFrameOf(player.playback)) + frames,
  );
}

export const toggleMuted = () =>
  useVolume.setState(({ muted, volume }) =>
    muted || volume === 0 ? { muted: false, volume: volume || 1 } : { muted: true },
  );

/** In whole percent, or ten steps down would stop a rounding error above silence, where unmuting brings no sound. */
export const setVolume = (volume: number) =>
  useVolume.setState({ volume: Math.max(0, Math.min(1, Math.round(100 * volume) / 100)), muted: false });
