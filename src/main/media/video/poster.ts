// A video as a picture: its poster, which is the first frame that shows something.
import type { VideoType } from '../../../shared/fileTypes.ts';
import type { OpenedImage } from '../picture.ts';
import { rasterOf } from '../pipeline.ts';
import { longSideOf } from '../size.ts';
import { isCutShort } from './cutShort.ts';
import { metadataOfVideo } from './metadata.ts';
import { hasRouteBox } from './route.ts';
import { type Video, type VideoFrame, withVideo } from './video.ts';

/** Where to look, as shares of the length. */
const CANDIDATES = [0, 0.1, 0.3, 0.5, 0.8];
/** A thumbnail's, so that the frame which was judged serves as one. */
const LONG_SIDE = 512;
/** The standard deviation of green, in levels. Below it a frame is black, blank or still fading in. */
const ENOUGH_CONTRAST = 16;

function contrastOf({ rgb }: VideoFrame): number {
  let [count, sum, squares] = [0, 0, 0];
  for (let at = 1; at < rgb.length; at += 3 * 7) {
    count++;
    sum += rgb[at];
    squares += rgb[at] ** 2;
  }
  return Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2));
}

async function choosePoster(video: Video): Promise<VideoFrame> {
  const tried: { frame: VideoFrame; contrast: number }[] = [];
  for (const share of CANDIDATES) {
    const frame = await video.frameAt(share * video.facts.duration, LONG_SIDE);
    const contrast = contrastOf(frame);
    if (contrast >= ENOUGH_CONTRAST) return frame;
    tried.push({ frame, contrast });
  }
  return tried.reduce((best, next) => (next.contrast > best.contrast ? next : best)).frame;
}

/** `seconds` asks for that frame in place of the poster. */
export function openPoster(path: string, type: VideoType, seconds?: number): Promise<OpenedImage> {
  return withVideo(path, {}, async (video) => {
    const chosen = seconds === undefined ? choosePoster(video) : video.frameAt(seconds);
    // Both settle before the video is closed.
    const described = metadataOfVideo(video);
    await Promise.allSettled([chosen, described]);
    const [poster, metadata] = await Promise.all([chosen, described]);
    const { size, facts } = video;
    if (await hasRouteBox(video.file)) facts.mayHoldRoute = true;
    return {
      size,
      metadata: { ...metadata, video: { ...facts, posterAt: poster.seconds } },
      damaged: await isCutShort(path, type),
      async source(scale) {
        const longSide = Math.round(scale * longSideOf(size));
        const frame =
          longSide <= longSideOf(poster)
            ? poster
            : await withVideo(path, {}, (again) => again.frameAt(poster.seconds, longSide));
        const { width, height } = frame;
        return { input: rasterOf(frame), size: { width, height }, orientation: 1, profile: 'srgb' };
      },
    };
  });
}
