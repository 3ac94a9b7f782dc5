import { pixelChecksumOf } from '../compute/fingerprint/pixelChecksum.ts';
import { readSidecars } from '../media/metadata/sidecars.ts';
import { readPhoto } from '../media/photo.ts';
import { hashFile } from '../media/photoFile.ts';
import { renderPhoto } from '../media/render.ts';
import { readThumbnail } from '../media/thumbnail.ts';
import { BAD_THUMBNAIL, type Describer, describeFirst, describerOf } from './describer.ts';
import { SUMMARY } from './identity/describer.ts';
import type { WatchReport, WatchRequest } from './scanning/watch.ts';

export const indexingJobs = (describers: readonly Describer[]) => ({
  hashFile: async ({ path }: { path: string }) => ({ hash: await hashFile(path) }),

  async readPhoto(input: { path: string; thumbnailsFolder: string; orientation?: number | null }) {
    const { pixels, ...photo } = await readPhoto(input.path, input.thumbnailsFolder, input.orientation);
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
    return describerOf(describers, kind).describe(pixels, modelsFolder);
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
