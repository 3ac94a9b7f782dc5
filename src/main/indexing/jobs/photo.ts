import { readSidecars } from '../../imaging/metadata/sidecars.ts';
import { writeSidecar } from '../../imaging/metadata/sidecarWriting.ts';
import { readPhoto } from '../../imaging/photo.ts';
import { hashFile } from '../../imaging/photoFile.ts';
import { renderPhoto } from '../../imaging/render.ts';
import { describeFirst } from '../describers/index.ts';

export const photoJobs = {
  hashFile: async ({ path }: { path: string }) => ({ hash: await hashFile(path) }),

  async readPhoto({ path, thumbnailsFolder }: { path: string; thumbnailsFolder: string }) {
    const { pixels, ...photo } = await readPhoto(path, thumbnailsFolder);
    return { ...photo, descriptors: await describeFirst(pixels) };
  },

  readSidecars: ({ paths }: { paths: string[] }) => readSidecars(paths),

  async writeSidecar({ photoPath, rating, keywords }: { photoPath: string; rating: number; keywords: string[] }) {
    return { path: await writeSidecar(photoPath, rating, keywords) };
  },

  renderPhoto,
};
