// What a player needs to know of a video before it opens the file.
import type { FormatContext, Stream } from 'node-av/lib';
import type { VideoType } from '../../../shared/fileTypes.ts';
import type { VideoFacts } from '../../../shared/metadata.ts';
import { audioStreamOf, type VideoFile, valueOfRatio } from './input.ts';
import { hasDataStream } from './route.ts';

/** The containers that browsers read, by the names that they know. */
const MIME_TYPES: Partial<Record<VideoType, string>> = {
  mp4: 'video/mp4',
  mov: 'video/mp4',
  '3gp': 'video/mp4',
  webm: 'video/webm',
  mkv: 'video/x-matroska',
};

/** Chromium plays these, which cameras write, but has no name for them. */
const UNNAMED_AUDIO = /^pcm_s(16|24)[bl]e$/;
const USUAL_FRAME_RATE = 30;
const MAX_FRAME_RATE = 1000;

function mimeTypeOf({ av, type }: VideoFile, container: FormatContext, video: Stream): string | null {
  const codecs = [video, audioStreamOf(av, container) ?? []].flat().flatMap(({ codecpar }) => {
    const name = av.avGetCodecName(codecpar.codecId) ?? 'unknown';
    return UNNAMED_AUDIO.test(name) ? [] : (codecpar.getCodecString() ?? name);
  });
  return MIME_TYPES[type] ? `${MIME_TYPES[type]}; codecs="${codecs.join(', ')}"` : null;
}

export function factsOf(file: VideoFile, container: FormatContext, video: Stream): VideoFacts {
  const { av } = file;
  const lengths = [video, audioStreamOf(av, container) ?? video].map(
    ({ duration, timeBase }) => Number(duration) * valueOfRatio(timeBase),
  );
  const duration = container.duration > 0n ? Number(container.duration) / av.AV_TIME_BASE : Math.max(0, ...lengths);
  const rates = [video.avgFrameRate, video.rFrameRate].map(valueOfRatio);
  return {
    duration: Math.round(duration * 1000) / 1000,
    frameRate: rates.find((rate) => rate > 0 && rate < MAX_FRAME_RATE) ?? USUAL_FRAME_RATE,
    codec: av.avGetCodecName(video.codecpar.codecId) ?? 'unknown',
    mimeType: mimeTypeOf(file, container, video),
    ...(hasDataStream(file, container) && { mayHoldRoute: true }),
  };
}
