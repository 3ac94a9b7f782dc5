import { load } from '../../imaging/pipeline.ts';
import { readThumbnail } from '../../imaging/thumbnail.ts';
import type { Question } from '../../search/duplicates/closeLook.ts';

export const duplicatesJobs = {
  async compareThumbnails({ thumbnails, question }: { thumbnails: string[]; question: Question }) {
    const { agreeCloseUp } = await import('../../search/duplicates/closeLook.ts');
    const [first, second] = await Promise.all(thumbnails.map(readThumbnail));
    return { agree: agreeCloseUp(first, second, question) };
  },

  async countPages({ path }: { path: string }) {
    const { pages = 1 } = await load(path, { failOn: 'none', limitInputPixels: false }).metadata();
    return { pages };
  },
};
