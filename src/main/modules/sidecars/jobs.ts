import { readOwnSidecar, writeSidecar } from '../../media/metadata/sidecarWriting.ts';

export const sidecarsJobs = {
  readOwnSidecar: ({ photoPath }: { photoPath: string }) => readOwnSidecar(photoPath),
  writeSidecar,
};

type SidecarsJobs = typeof sidecarsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends SidecarsJobs {}
}
