import type { BackupRequest } from '../../library/backups.ts';
import { readThumbnail } from '../../media/thumbnail.ts';
import { BAD_THUMBNAIL } from '../describer.ts';
import { describerOf } from '../describers/index.ts';
import type { WatchReport, WatchRequest } from '../scanning/watch.ts';

export const libraryJobs = {
  async describe({ kind, thumbnail, modelsFolder }: { kind: string; thumbnail: string; modelsFolder: string }) {
    const pixels = await readThumbnail(thumbnail).catch(() => {
      const message = 'A photo’s thumbnail is missing or damaged. Indexing makes it again.';
      throw Object.assign(new Error(message), { code: BAD_THUMBNAIL });
    });
    return describerOf(kind).describe(pixels, modelsFolder);
  },

  async backUp(input: BackupRequest) {
    (await import('../../library/backups.ts')).backUp(input);
  },

  /** Never ends. It has a process to itself, since setting up watches on a large tree takes seconds. */
  async watchFolders(input: WatchRequest, report: (report: WatchReport) => void) {
    await (await import('../scanning/watch.ts')).watchFolders(input, report);
  },
};
