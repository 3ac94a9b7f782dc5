import type { RegionsToWrite } from '../../media/faceRegions.ts';
import { readOwnSidecar, type SidecarStamp, writeSidecar } from '../../media/metadata/sidecarWriting.ts';
import type { CorrectionsToWrite } from '../../media/metadata/xmpCorrections.ts';

export const sidecarsJobs = {
  readOwnSidecar: ({ photoPath }: { photoPath: string }) => readOwnSidecar(photoPath),

  writeSidecar: (input: {
    photoPath: string;
    rating: number;
    picked: boolean;
    keywords: string[];
    lastRead: SidecarStamp | null;
    regions: RegionsToWrite | null;
    corrections: CorrectionsToWrite;
  }) =>
    writeSidecar(
      input.photoPath,
      input.rating,
      input.keywords,
      input.lastRead,
      input.regions,
      input.corrections,
      input.picked,
    ),
};

type SidecarsJobs = typeof sidecarsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends SidecarsJobs {}
}
