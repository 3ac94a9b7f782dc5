import { ids, takes } from './call.ts';
import type { FileFailure } from './files.ts';

export const sidecarsCalls = {
  /** Writes ratings and tags to the XMP sidecars of these photos, or of all that have any. */
  'sidecars.write': takes({ ids: ids.optional() })
    .gives<{
      written: number;
      failures: FileFailure[];
      /** Where another program's change was left in a sidecar, although the library has it otherwise. */
      conflicts: FileFailure[];
    }>()
    .runsAsTask({ changesFiles: true }),
};
