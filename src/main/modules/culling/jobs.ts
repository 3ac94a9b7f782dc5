import { type PictureFiles, withDescribedPicture } from '../../indexing/describedPicture.ts';
import { sharpnessOf } from './algorithm/sharpness.ts';

/** A thumbnail hides a slight blur. A JPEG of 24 megapixels still decodes at a quarter of its size for this. */
const MEASURED_SIDE = 1400;

export const cullingJobs = {
  measureSharpness: (files: PictureFiles) => withDescribedPicture(files, MEASURED_SIDE, sharpnessOf),
};

type CullingJobs = typeof cullingJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends CullingJobs {}
}
