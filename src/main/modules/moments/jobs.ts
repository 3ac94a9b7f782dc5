import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { TesseraError } from '../../../shared/errors.ts';
import { resample } from '../../compute/resample.ts';
import type { Moment } from '../../library/moments.ts';
import { HASH_LENGTH } from '../../media/fileNames.ts';
import { areaOf } from '../../media/size.ts';
import { encodeThumbnail, storeThumbnail, THUMBNAIL_LONG_SIDE } from '../../media/thumbnail.ts';
import type { Video, VideoFrame } from '../../media/video/video.ts';
import { chooseMoments } from './algorithm/shots.ts';

const MAX_MOMENTS = 48;
const MAX_SAMPLES = 160;
const MIN_SECONDS_APART = 0.5;
/** A few seconds of one core. A video with more pixels than this in all is sampled at its key frames. */
const MAX_PIXELS_DECODED = 1e9;
const MINIATURE = { width: 16, height: 16 };

async function sampleFrames(video: Video, onProgress?: () => void): Promise<VideoFrame[]> {
  const { duration, frameRate } = video.facts;
  const count = Math.max(1, Math.min(MAX_SAMPLES, Math.floor(duration / MIN_SECONDS_APART)));
  const method = duration * frameRate * areaOf(video.size) > MAX_PIXELS_DECODED ? 'keyFrameAt' : 'frameAt';
  const frames = new Map<number, VideoFrame>();
  for (let sample = 0; sample < count; sample++) {
    // A damaged stretch costs only its own moments.
    const frame = await video[method](((sample + 0.5) * duration) / count, THUMBNAIL_LONG_SIDE).catch(() => undefined);
    if (frame) frames.set(frame.seconds, frame);
    onProgress?.();
  }
  return frames.size > 0 ? [...frames.values()] : [await video.frameAt(0, THUMBNAIL_LONG_SIDE)];
}

interface Request {
  path: string;
  /** Replaces the file's own. */
  orientation: number | null;
  pictureKey: string;
  /** The file's time when it was indexed. */
  modified: number;
  thumbnailsFolder: string;
}

export const momentsJobs = {
  /** Stores a thumbnail of each. */
  async findMoments(request: Request, report?: () => void): Promise<Moment[]> {
    const { path, orientation, pictureKey, modified, thumbnailsFolder } = request;
    const { withVideo } = await import('../../media/video/video.ts');
    const frames = await withVideo(path, { orientation }, (video) => sampleFrames(video, report));
    if (statSync(path).mtimeMs !== modified) throw new TesseraError('conflict', 'The video has changed.');
    const miniatures = frames.map((frame) => resample(frame, MINIATURE).rgb);
    const moments: Moment[] = [];
    for (const index of chooseMoments(miniatures, MAX_MOMENTS)) {
      // Rounded up, or a player would show the frame before.
      const seconds = Math.ceil(frames[index].seconds * 1000) / 1000;
      const key = createHash('sha256').update(`${pictureKey}@${seconds}`).digest('hex').slice(0, HASH_LENGTH);
      storeThumbnail(thumbnailsFolder, key, await encodeThumbnail(frames[index]));
      moments.push({ seconds, key });
    }
    return moments;
  },
};

type MomentsJobs = typeof momentsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends MomentsJobs {}
}
