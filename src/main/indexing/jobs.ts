import { pixelChecksumOf } from '../compute/fingerprint/pixelChecksum.ts';
import type { Pixels } from '../compute/pixels.ts';
import { resample } from '../compute/resample.ts';
import { readSidecars } from '../media/metadata/sidecars.ts';
import { readPhoto } from '../media/photo.ts';
import { hashFile } from '../media/photoFile.ts';
import { renderPhoto } from '../media/render.ts';
import { readThumbnail } from '../media/thumbnail.ts';
import { BAD_THUMBNAIL, type Describer, type Descriptors, describerOf } from './describer.ts';
import { SUMMARY } from './identity/describer.ts';
import type { WatchReport, WatchRequest } from './scanning/watch.ts';

function runDescriber(describer: Describer, thumbnail: Pixels, modelsFolder: string) {
  const input = describer.inputSize ? resample(thumbnail, describer.inputSize) : thumbnail;
  return describer.describe(input, { aspect: thumbnail.width / thumbnail.height, modelsFolder });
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

  async describe({ kind, thumbnail, modelsFolder }: { kind: string; thumbnail: string; modelsFolder: string }) {
    const pixels = await readThumbnail(thumbnail).catch(() => {
      const message = 'A photo’s thumbnail is missing or damaged. Indexing makes it again.';
      throw Object.assign(new Error(message), { code: BAD_THUMBNAIL });
    });
    return runDescriber(describerOf(describers, kind), pixels, modelsFolder);
  },

  /** Never ends. It has a process to itself, since setting up watches on a large tree takes seconds. */
  async watchFolders(input: WatchRequest, report: (report: WatchReport) => void) {
    await (await import('./scanning/watch.ts')).watchFolders(input, report);
  },
});

type IndexingJobs = ReturnType<typeof indexingJobs>;
declare module '../workers/jobs.ts' {
  interface Jobs extends IndexingJobs {}
}
