// The folder of files that are made for the player, which is kept within a limit.
import { mkdir, stat } from 'node:fs/promises';
import { TesseraError } from '../../../shared/errors.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { trimCache } from '../../disk/trimCache.ts';
import type { EngineContext } from '../context.ts';

/** Some ten minutes of 1080p. */
const MAX_CACHE_BYTES = 1 << 30;
const BYTES_BETWEEN_TRIMS = 64 << 20;

export function convertedCache({ libraryPaths: { converted: folder } }: EngineContext) {
  let bytesSinceTrim = Number.POSITIVE_INFINITY;
  return {
    /** Makes room, and has `make` write the file. */
    async add<Result>(path: string, make: () => Promise<Result>): Promise<Result> {
      if (bytesSinceTrim >= BYTES_BETWEEN_TRIMS) {
        bytesSinceTrim = 0;
        await trimCache(folder, MAX_CACHE_BYTES - BYTES_BETWEEN_TRIMS);
      }
      await mkdir(folder, { recursive: true });
      const result = await make().catch((error) => {
        throw error instanceof TesseraError ? error : new TesseraError('unreadable', reasonFor(error));
      });
      const { size } = await stat(path);
      bytesSinceTrim += size;
      return result;
    },
  };
}
