import { pixelChecksumOf } from '../compute/fingerprint/pixelChecksum.ts';
import { readSidecars } from '../media/metadata/sidecars.ts';
import { readOwnSidecar, type SidecarStamp, writeSidecar } from '../media/metadata/sidecarWriting.ts';
import { readPhoto } from '../media/photo.ts';
import { hashFile } from '../media/photoFile.ts';
import { renderPhoto } from '../media/render.ts';
import { describeFirst } from './describers/index.ts';
import { SUMMARY } from './identity/describer.ts';

export const photoJobs = {
  hashFile: async ({ path }: { path: string }) => ({ hash: await hashFile(path) }),

  async readPhoto(input: { path: string; thumbnailsFolder: string; orientation?: number | null }) {
    const { pixels, ...photo } = await readPhoto(input.path, input.thumbnailsFolder, input.orientation);
    const descriptors = await describeFirst(pixels);
    return { ...photo, pixelChecksum: pixelChecksumOf(descriptors[SUMMARY]), descriptors };
  },

  readSidecars: ({ photoName, paths }: { photoName: string; paths: string[] }) => readSidecars(photoName, paths),

  readOwnSidecar: ({ photoPath }: { photoPath: string }) => readOwnSidecar(photoPath),

  writeSidecar: (input: { photoPath: string; rating: number; keywords: string[]; lastRead: SidecarStamp | null }) =>
    writeSidecar(input.photoPath, input.rating, input.keywords, input.lastRead),

  renderPhoto,
};
