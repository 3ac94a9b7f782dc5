import type { SegmentRequest } from '../../media/video/segment.ts';

export const videosJobs = {
  convertSegment: async (request: SegmentRequest) =>
    (await import('../../media/video/segment.ts')).convertSegment(request),
};

type VideosJobs = typeof videosJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends VideosJobs {}
}
