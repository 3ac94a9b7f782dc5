import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import type { Playback } from '../../shared/contract/videos.ts';
import { pictureUrl } from '../../shared/pictures.ts';
import { segmentsOf } from '../../shared/segments.ts';
import { engine } from '../engine/client.ts';
import { playConverted } from './conversion.ts';

export interface Start {
  seconds: number;
  plays: boolean;
}

/** A browser may refuse to play sound unasked, and a pause may overtake the request. The video then stays paused. */
export const play = (video: HTMLVideoElement) => void video.play().catch(() => {});

export const playsAsItIs = ({ mimeType }: Playback): boolean =>
  mimeType !== null && document.createElement('video').canPlayType(mimeType) !== '';

/**
 * Plays an item in the element: the file itself where Chromium can, and otherwise its conversion.
 * `start` is asked once. The result's `playback` is of what is being shown.
 */
export function useVideoSource(
  ref: RefObject<HTMLVideoElement | null>,
  id: number,
  secondsAhead: number,
  start: () => Start,
) {
  const [state, setState] = useState<{ playback?: Playback; failure?: string }>({});
  const startOf = useEffectEvent(start);

  useEffect(() => {
    const video = ref.current;
    if (!video) return;
    const leaving = new AbortController();
    const { signal } = leaving;
    const fail = (error: Error) => {
      if (signal.aborted) return;
      video.pause();
      setState({ failure: error.message });
    };
    const resume = ({ seconds, plays }: Start) => {
      video.currentTime = seconds;
      if (plays) play(video);
    };

    const convert = (playback: Playback, from: Start) => {
      const { frameRate, duration } = segmentsOf(playback);
      setState({ playback: { ...playback, frameRate, duration } });
      playConverted(video, { id, playback, secondsAhead, signal }).catch(fail);
      video.addEventListener('error', () => fail(new Error('The converted video could not be decoded.')), { signal });
      resume(from);
    };

    const playOriginal = (playback: Playback, from: Start) => {
      setState({ playback });
      const trying = new AbortController();
      const listening = { signal: AbortSignal.any([signal, trying.signal]) };
      let wanted = from;
      const giveUp = () => {
        trying.abort();
        convert(playback, wanted);
      };
      // An error pauses the element, so what the user wanted is noted before.
      for (const type of ['play', 'pause', 'seeking', 'timeupdate']) {
        const note = () => {
          if (!video.error) wanted = { seconds: video.currentTime, plays: !video.paused };
        };
        video.addEventListener(type, note, listening);
      }
      // A browser's word on a codec is only a guess. It may then fail, or play the sound alone.
      video.addEventListener('error', giveUp, listening);
      video.addEventListener('loadeddata', () => video.videoWidth === 0 && giveUp(), listening);
      video.src = pictureUrl('video', id);
      resume(from);
    };

    engine.call('videos.playback', { id }).then((playback) => {
      if (signal.aborted) return;
      (playsAsItIs(playback) ? playOriginal : convert)(playback, startOf());
    }, fail);
    return () => {
      leaving.abort();
      // Otherwise the element keeps its connection, of which a browser has six.
      video.removeAttribute('src');
      video.load();
    };
  }, [ref, id, secondsAhead]);

  return state;
}
