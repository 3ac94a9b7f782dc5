import { PAINT_SIDE } from '../../../shared/limits.ts';
import { withPicture } from '../../media/openPicture.ts';
import { ANGLES, MIRRORS } from '../../media/orientation.ts';
import { load } from '../../media/pipeline.ts';

export const canvasJobs = {
  /** The upright picture as RGBA paint. A thumbnail would not do, since it has lost the transparency. */
  readSketch: ({ path }: { path: string }): Promise<Uint8Array> =>
    withPicture(path, async (picture) => {
      const scale = Math.min(1, PAINT_SIDE / Math.min(picture.size.width, picture.size.height));
      const { input, orientation } = await picture.source(scale);
      return load(input)
        .resize(PAINT_SIDE, PAINT_SIDE, { fit: 'fill', kernel: 'linear' })
        .flop(MIRRORS[orientation - 1])
        .rotate(ANGLES[orientation - 1])
        .toColourspace('srgb')
        .ensureAlpha()
        .raw({ depth: 'uchar' })
        .toBuffer();
    }),
};

type CanvasJobs = typeof canvasJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends CanvasJobs {}
}
