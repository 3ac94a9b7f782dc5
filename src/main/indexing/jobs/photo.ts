import { readSidecars } from '../../imaging/metadata/sidecars.ts';
import { writeSidecar } from '../../imaging/metadata/sidecarWriting.ts';
import { readMetadata, readPhoto } from '../../imaging/photo.ts';
import { hashFile } from '../../imaging/photoFile.ts';
import { renderPhoto } from '../../imaging/render.ts';
import { describeFirst } from '../describers/index.ts';

export const photoJobs = {
  hashFile: async ({ path }: { path: string }) => ({ hash: await hashFile(path) }),

  readMetadata: ({ path }: { path: string }) => readMetadata(path),

  async readPhoto(input: { path: string; thumbnailsFolder: string; orientation?: number | null }) {
    const { pixels, ...photo } = await readPhoto(input.path, input.thumbnailsFolder, input.orientation);
    return { ...photo, descriptors: await describeFirst(pixels) };
  },

  readSidecars: ({ photoName, paths }: { photoName: string; paths: string[] }) => readSidecars(photoName, paths),

  async writeSidecar({ photoPath, rating, keywords }: { photoPath: string; rating: number; keywords: string[] }) {
    return { path: await writeSidecar(photoPath, rating, keywords) };
  },

  renderPhoto,
};
