// Pictures between a thumbnail and the full size. They are made when the window needs one, and kept while there is room.
import { join } from 'node:path';
import { TesseraError } from '../../shared/errors.ts';
import { reasonFor } from '../../shared/reasons.ts';
import { touchCached, trimCache } from '../disk/trimCache.ts';
import { previewName } from '../media/fileNames.ts';
import type { EngineContext } from '../modules/context.ts';

/** Some 10,000 previews for large tiles. */
const MAX_CACHE_BYTES = 1 << 30;
const TRIM_EVERY = 200;

interface PreviewRequest {
  key: string;
  reduction: number;
  /** Called only if the preview has to be made, so one that is kept still shows while its drive is away. */
  original(): { path: string; orientation: number | null };
}

export function previews({ libraryPaths, workers }: EngineContext): (request: PreviewRequest) => Promise<string> {
  const underWay = new Map<string, Promise<string>>();
  let made = 0;

  async function findOrMake({ reduction, original }: PreviewRequest, outputPath: string): Promise<string> {
    if (await touchCached(outputPath)) return outputPath;
    const { path, orientation } = original();
    await workers.run('renderPhoto', { path, orientation, reduction, outputPath }).catch((error) => {
      throw new TesseraError('unreadable', `${path}: ${reasonFor(error)}`);
    });
    if (made++ % TRIM_EVERY === 0) void trimCache(libraryPaths.previews, MAX_CACHE_BYTES);
    return outputPath;
  }

  return (request) => {
    const path = join(libraryPaths.previews, previewName(request.key, request.reduction));
    const preview = underWay.get(path) ?? findOrMake(request, path).finally(() => underWay.delete(path));
    underWay.set(path, preview);
    return preview;
  };
}
