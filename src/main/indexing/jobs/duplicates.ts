import { hasSeveralPictures } from '../../imaging/frames.ts';
import { readThumbnail } from '../../imaging/thumbnail.ts';
import type { Question } from '../../search/duplicates/closeLook.ts';

export const duplicatesJobs = {
  async compareThumbnails({ thumbnails, question }: { thumbnails: string[]; question: Question }) {
    const { agreeCloseUp } = await import('../../search/duplicates/closeLook.ts');
    const [first, second] = await Promise.all(thumbnails.map(readThumbnail));
    return { agree: agreeCloseUp(first, second, question) };
  },

  hasSeveralPictures: ({ path }: { path: string }) => hasSeveralPictures(path),
};
