import { TesseraError } from '../../../shared/errors.ts';
import { type Metadata, NO_METADATA } from '../../../shared/metadata.ts';
import { hashFile, readPhoto } from '../../imaging/photo.ts';
import { describeFirst } from '../describers/index.ts';

export const photoJobs = {
  hashFile: async ({ path }: { path: string }) => ({ hash: await hashFile(path) }),

  async readPhoto({ path, thumbnailsFolder }: { path: string; thumbnailsFolder: string }) {
    const { pixels, ...photo } = await readPhoto(path, thumbnailsFolder);
    return { ...photo, descriptors: await describeFirst(pixels) };
  },

  readSidecars: async (_: { paths: string[] }): Promise<Metadata> => NO_METADATA,

  async writeSidecar(_: { photoPath: string; rating: number; keywords: string[] }): Promise<{ path: string }> {
    throw new TesseraError('internal', 'Sidecars cannot be written yet.');
  },

  renderPhoto: async ({ path }: { path: string; outputPath: string; longSide?: number; forExport?: boolean }) => ({
    mimeType: 'image/jpeg',
    path,
  }),
};
