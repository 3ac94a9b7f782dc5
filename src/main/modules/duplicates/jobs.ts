import { isDamaged } from '../../media/damage.ts';
import { withPicture } from '../../media/openPicture.ts';
import { readThumbnail } from '../../media/thumbnail.ts';
import type { CloseLookRequest } from './algorithm/closeLook.ts';
import { hasSeveralPictures } from './frames.ts';
import type { IndexedFile } from './indexedFile.ts';

export const duplicatesJobs = {
  async compareThumbnails({ thumbnails, question }: { thumbnails: string[]; question: CloseLookRequest }) {
    const { agreeCloseUp } = await import('./algorithm/closeLook.ts');
    const [first, second] = await Promise.all(thumbnails.map(readThumbnail));
    return { agree: agreeCloseUp(first, second, question) };
  },

  async compareFiles(files: { reference: IndexedFile; copy: IndexedFile }) {
    return (await import('./compareFiles.ts')).compareFiles(files);
  },

  async contentsOf(file: IndexedFile) {
    return (await import('./fileContents.ts')).contentsOf(file);
  },

  hasSeveralPictures: ({ path }: { path: string }) => hasSeveralPictures(path),

  checkPicture: async ({ path }: { path: string }) => ({ damaged: await withPicture(path, isDamaged) }),
};

type DuplicatesJobs = typeof duplicatesJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends DuplicatesJobs {}
}
