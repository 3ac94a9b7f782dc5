import type { BackupRequest } from '../../library/backups.ts';

export const backupsJobs = {
  async backUp(input: BackupRequest) {
    (await import('../../library/backups.ts')).backUp(input);
  },
};

type BackupsJobs = typeof backupsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends BackupsJobs {}
}
