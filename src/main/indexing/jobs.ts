import { pixelChecksumOf } from '../compute/fingerprint/pixelChecksum.ts';
import type { Pixels } from '../compute/pixels.ts';
import { resample } from '../compute/resample.ts';
import { readSidecars } from '../media/metadata/sidecars.ts';
import { readPhoto } from '../media/photo.ts';
import { hashFile } from '../media/photoFile.ts';
import { renderPhoto } from '../media/render.ts';
import { turnThumbnail } from '../media/thumbnail.ts';
import { type PictureFiles, withDescribedPicture } from './describedPicture.ts';
import { type Describer, type Descriptors, describerOf, type Enlarge } from './describer.ts';
import { SUMMARY } from './identity/describer.ts';

function runDescriber(
  describer: Describer,
  thumbnail: Pixels,
  modelsFolder: string,
  enlarge: Enlarge = async () => thumbnail,
) {
  const input = describer.inputSize ? resample(thumbnail, describer.inputSize) : thumbnail;
  return describer.describe(input, { aspect: thumbnail.width / thumbnail.height, modelsFolder, enlarge });
}

/** The descriptors that are made along with the thumbnail. They need no model. */
async function describeFirst(describers: readonly Describer[], thumbnail: Pixels): Promise<Descriptors> {
  const descriptors: Descriptors = {};
  for (const describer of describers) {
    if (describer.when === 'first') Object.assign(descriptors, await runDescriber(describer, thumbnail, ''));
  }
  return descriptors;
}

export const indexingJobs = (describers: readonly Describer[]) => ({
  hashFile: async ({ path }: { path: string }, report?: () => void) => ({ hash: await hashFile(path, report) }),

  async readPhoto(input: { path: string; thumbnailsFolder: string; orientation?: number | null }, report?: () => void) {
    const { pixels, ...photo } = await readPhoto(input.path, input.thumbnailsFolder, input.orientation, report);
    const descriptors = await describeFirst(describers, pixels);
    return { ...photo, pixelChecksum: pixelChecksumOf(descriptors[SUMMARY]), descriptors };
  },

  readSidecars: ({ photoName, paths }: { photoName: string; paths: string[] }) => readSidecars(photoName, paths),

  renderPhoto,
  turnThumbnail,

  describe({ kind, modelsFolder, ...files }: PictureFiles & { kind: string; modelsFolder: string }) {
    const describer = describerOf(describers, kind);
    return withDescribedPicture(files, describer.originalSide, (pixels, enlarge) =>
      runDescriber(describer, pixels, modelsFolder, enlarge),
    );
  },
});

type IndexingJobs = ReturnType<typeof indexingJobs>;
declare module '../workers/jobs.ts' {
  interface Jobs extends IndexingJobs {}
}
