import type { TrackFile } from '../../../shared/contract/corrections.ts';

export const correctionsJobs = {
  /** The points of all the files, in order of time. */
  async readTracks({ tracks }: { tracks: TrackFile[] }) {
    const { readGpx } = await import('./gpx.ts');
    return tracks.flatMap(({ name, text }) => readGpx(name, text)).sort((a, b) => a.time - b.time);
  },
};

type CorrectionsJobs = typeof correctionsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends CorrectionsJobs {}
}
