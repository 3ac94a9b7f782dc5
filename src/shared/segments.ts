// A video that Chromium cannot play is converted in segments, each a whole MP4 that starts at time 0.
// Any segment can be made first, so a seek waits for one alone.

export const SEGMENT_TYPE = 'video/mp4; codecs="avc1.42c02a, flac"';

/** Short, since playing starts when the first is done. */
const SEGMENT_SECONDS = 0.4;
const MIN_FRAME_RATE = 5;
const MAX_FRAME_RATE = 61;

/** The conversion has a constant rate: the video's own, or a whole part of it for slow motion. */
export function segmentsOf(video: { duration: number; frameRate: number }) {
  const rate = Math.max(MIN_FRAME_RATE, video.frameRate / Math.ceil(video.frameRate / MAX_FRAME_RATE));
  const frameRate = Math.round(rate * 1000) / 1000;
  const frames = Math.max(1, Math.round(video.duration * frameRate));
  const framesEach = Math.round(SEGMENT_SECONDS * frameRate);
  return {
    frameRate,
    duration: frames / frameRate,
    count: Math.ceil(frames / framesEach),
    indexAt: (seconds: number) => Math.floor(Math.min(frames - 1, seconds * frameRate) / framesEach),
    /** In frames, without the end. */
    spanOf: (index: number) => ({ first: index * framesEach, end: Math.min(frames, (index + 1) * framesEach) }),
  };
}
