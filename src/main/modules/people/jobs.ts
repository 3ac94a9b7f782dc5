import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Rect } from '../../../shared/contract/query.ts';
import { resample } from '../../compute/resample.ts';
import { replaceFile } from '../../disk/replaceFile.ts';
import { type PictureFiles, withDescribedPicture } from '../../indexing/describedPicture.ts';
import { load, rasterOf } from '../../media/pipeline.ts';
import { facesDescriber } from './describer.ts';

export const peopleJobs = {
  async findFaceAt({ modelsFolder, rect, ...files }: PictureFiles & { modelsFolder: string; rect: Rect }) {
    const { findFaceAt } = await import('./findFaces.ts');
    return withDescribedPicture(
      files,
      facesDescriber.originalSide,
      async (pixels, enlarge) => (await findFaceAt(modelsFolder, pixels, enlarge, rect)) ?? null,
    );
  },

  /** Writes `square` of the picture, decoded at `longSide`, as a JPEG of at most `side` pixels. */
  cropFace: (input: PictureFiles & { square: Rect; longSide: number; side: number; outputPath: string }) =>
    withDescribedPicture(input, input.longSide, async (pixels) => {
      const side = Math.max(1, Math.min(input.side, Math.round(input.square[2] * pixels.width)));
      const crop = resample(pixels, { width: side, height: side }, input.square);
      mkdirSync(dirname(input.outputPath), { recursive: true });
      replaceFile(input.outputPath, await load(rasterOf(crop)).jpeg({ quality: 85 }).toBuffer());
    }),
};

type PeopleJobs = typeof peopleJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends PeopleJobs {}
}
