// Feeds a video element the converted segments that it is about to need.
import type { Playback } from '../../shared/contract/videos.ts';
import { pictureUrl } from '../../shared/pictures.ts';
import { SEGMENT_TYPE, segmentsOf } from '../../shared/segments.ts';

function nextEvent(target: EventTarget, types: string[], signal: AbortSignal): Promise<void> {
  const heard = new AbortController();
  return new Promise<void>((resolve, reject) => {
    signal.throwIfAborted();
    for (const type of types) target.addEventListener(type, () => resolve(), heard);
    signal.addEventListener('abort', () => reject(signal.reason), heard);
  }).finally(() => heard.abort());
}

function holds(ranges: TimeRanges, seconds: number): boolean {
  for (let at = 0; at < ranges.length; at++) if (ranges.start(at) <= seconds && seconds < ranges.end(at)) return true;
  return false;
}

interface Feeding {
  id: number;
  playback: Playback;
  secondsAhead: number;
  signal: AbortSignal;
}

/** Runs until it fails or is aborted. One segment is asked for at a time, so scrubbing queues up no work. */
export async function playConverted(video: HTMLVideoElement, feeding: Feeding): Promise<never> {
  const { id, playback, secondsAhead, signal } = feeding;
  const { frameRate, duration, count, indexAt, spanOf } = segmentsOf(playback);
  const source = new MediaSource();
  const url = URL.createObjectURL(source);
  video.src = url;
  await nextEvent(source, ['sourceopen'], signal).finally(() => URL.revokeObjectURL(url));
  source.duration = duration;
  const buffer = source.addSourceBuffer(SEGMENT_TYPE);

  function isBuffered(index: number): boolean {
    const { first, end } = spanOf(index);
    return holds(buffer.buffered, (first + end) / 2 / frameRate);
  }

  for (;;) {
    const last = indexAt(video.currentTime + secondsAhead);
    let index = indexAt(video.currentTime);
    while (index <= last && isBuffered(index)) index++;
    if (index > last) {
      if (index === count && source.readyState === 'open') source.endOfStream();
      await nextEvent(video, ['timeupdate', 'seeking'], signal);
      continue;
    }
    const response = await fetch(pictureUrl('segment', `${id}-${index}`), { signal });
    if (!response.ok) throw new Error(await response.text());
    const bytes = await response.arrayBuffer();
    buffer.timestampOffset = spanOf(index).first / frameRate;
    buffer.appendBuffer(bytes);
    await nextEvent(buffer, ['updateend'], signal);
    if (!isBuffered(index)) throw new Error('The converted video could not be decoded.');
  }
}
