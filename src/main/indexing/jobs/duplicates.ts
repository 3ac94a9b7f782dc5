import { hasSeveralPictures } from '../../imaging/frames.ts';
import { readThumbnail } from '../../imaging/thumbnail.ts';
import type { Question } from '../../search/duplicates/closeLook.ts';
import type { IndexedFile } from '../proof/indexedFile.ts';

export const duplicatesJobs = {
  async compareThumbnails({ thumbnails, question }: { thumbnails: string[]; question: Question }) {
    const { agreeCloseUp } = await import('../../search/duplicates/closeLook.ts');
    const [first, second] = await Promise.all(thumbnails.map(readThumbnail));
    return { agree: agreeCloseUp(first, second, question) };
  },

  async compareFiles(files: { reference: IndexedFile; copy: IndexedFile }) {
    return (await import('../proof/files.ts')).compareFiles(files);
  },

  async contentsOf(file: IndexedFile) {
    return (await import('../proof/contents.ts')).contentsOf(file);
  },

  hasSeveralPictures: ({ path }: { path: string }) => hasSeveralPictures(path),
};
