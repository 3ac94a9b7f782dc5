import { loadFFmpeg } from '../../media/ffmpeg.ts';
import type { ResizeRequest } from '../../media/video/resized.ts';
import type { SegmentRequest } from '../../media/video/segment.ts';

export const videosJobs = {
  async loadConverter(_: object): Promise<void> {
    await Promise.all([import('../../media/video/segment.ts'), loadFFmpeg()]);
  },

  convertSegment: async (request: SegmentRequest) =>
    (await import('../../media/video/segment.ts')).convertSegment(request),
  resizeVideo: async (request: ResizeRequest, report?: () => void) =>
    (await import('../../media/video/resized.ts')).resizeVideo(request, report),
  extractMovie: async (request: { path: string; outputPath: string }) =>
    (await import('../../media/video/embedded.ts')).extractMovie(request),
};

type VideosJobs = typeof videosJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends VideosJobs {}
}
