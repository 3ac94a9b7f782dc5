import type { RegionsToWrite } from '../../media/faceRegions.ts';
import { readOwnSidecar, type SidecarStamp, writeSidecar } from '../../media/metadata/sidecarWriting.ts';

export const sidecarsJobs = {
  readOwnSidecar: ({ photoPath }: { photoPath: string }) => readOwnSidecar(photoPath),

  writeSidecar: (input: {
    photoPath: string;
    rating: number;
    keywords: string[];
    lastRead: SidecarStamp | null;
    regions: RegionsToWrite | null;
  }) => writeSidecar(input.photoPath, input.rating, input.keywords, input.lastRead, input.regions),
};

type SidecarsJobs = typeof sidecarsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends SidecarsJobs {}
}
