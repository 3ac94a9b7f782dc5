import { readThumbnail } from '../../imaging/thumbnail.ts';
import type { Places } from '../../library/places.ts';
import { describerOf } from '../describers/index.ts';
import type { WatchReport, WatchRequest } from '../scanning/watch.ts';

export const libraryJobs = {
  async describe({ kind, thumbnail, modelsFolder }: { kind: string; thumbnail: string; modelsFolder: string }) {
    return describerOf(kind).describe(await readThumbnail(thumbnail), modelsFolder);
  },

  async backUp(input: { places: Places; reason: string }) {
    (await import('../../library/backups.ts')).backUp(input);
  },

  /** Never ends. It has a process to itself, since setting up watches on a large tree takes seconds. */
  async watchFolders(input: WatchRequest, report: (report: WatchReport) => void) {
    await (await import('../scanning/watch.ts')).watchFolders(input, report);
  },
};
