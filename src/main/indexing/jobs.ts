import { pixelChecksumOf } from '../compute/fingerprint/pixelChecksum.ts';
import type { Pixels } from '../compute/pixels.ts';
import { resample } from '../compute/resample.ts';
import { readSidecars } from '../media/metadata/sidecars.ts';
import { type Along, readPhoto } from '../media/photo.ts';
import { hashFile } from '../media/photoFile.ts';
import type { Enlarge, ReducedPicture } from '../media/reducedPicture.ts';
import { renderPhoto } from '../media/render.ts';
import { turnThumbnail } from '../media/thumbnail.ts';
import { type PictureFiles, withDescribedPicture } from './describedPicture.ts';
import { type Describer, type Descriptors, describerOf } from './describer.ts';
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

/** Describers of later stages, by name, that are to run in the job that reads a photo. */
interface LaterDescribers {
  names: string[];
  modelsFolder: string;
}

interface PhotoRequest {
  path: string;
  thumbnailsFolder: string;
  orientation?: number | null;
  shortcuts?: boolean;
  later?: LaterDescribers;
}

async function describeAll(describers: Describer[], modelsFolder: string, thumbnail: Pixels, reduced?: ReducedPicture) {
  const descriptors: Descriptors = {};
  for (const describer of describers) {
    const larger = describer.originalSide ? reduced : undefined;
    Object.assign(
      descriptors,
      await runDescriber(describer, larger?.pixels ?? thumbnail, modelsFolder, larger?.enlarge),
    );
  }
  return descriptors;
}

function describingAlong(all: readonly Describer[], { names, modelsFolder }: LaterDescribers): Along<Descriptors> {
  const describers = all.filter(({ name }) => names.includes(name));
  return {
    longSide: Math.max(...describers.map(({ originalSide = 0 }) => originalSide)),
    run: (thumbnail, reduced) => describeAll(describers, modelsFolder, thumbnail, reduced),
  };
}

export const indexingJobs = (describers: readonly Describer[]) => ({
  hashFile: async ({ path }: { path: string }, report?: () => void) => ({ hash: await hashFile(path, report) }),

  async readPhoto({ path, thumbnailsFolder, later, ...how }: PhotoRequest, onProgress?: () => void) {
    const options = { ...how, onProgress, along: later && describingAlong(describers, later) };
    const { pixels, along, codedChecksum, ...photo } = await readPhoto(path, thumbnailsFolder, options);
    const first = describers.filter(({ when }) => when === 'first');
    const descriptors = { ...(await describeAll(first, '', pixels)), ...along };
    const pixelChecksum = pixelChecksumOf(descriptors[SUMMARY]);
    return { ...photo, pixelChecksum, codedChecksum: pixelChecksum === null ? undefined : codedChecksum, descriptors };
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
