// The files that a player reads: a video as it is, or the segments of its conversion.
import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { segmentsOf } from '../../../shared/segments.ts';
import { touchCached, trimCache } from '../../disk/trimCache.ts';
import type { EngineContext } from '../context.ts';
import { type VideoSource, videoSourceOf } from './source.ts';

/** Some ten minutes of 1080p. */
const MAX_CACHE_BYTES = 1 << 30;
const BYTES_BETWEEN_TRIMS = 64 << 20;

export function videoFiles(context: EngineContext) {
  const { converted: folder } = context.libraryPaths;
  const underWay = new Map<string, Promise<void>>();
  let bytesSinceTrim = Number.POSITIVE_INFINITY;

  async function convert({ path, key, orientation }: VideoSource, index: number, outputPath: string): Promise<void> {
    if (await touchCached(outputPath)) return;
    if (bytesSinceTrim >= BYTES_BETWEEN_TRIMS) {
      bytesSinceTrim = 0;
      await trimCache(folder, MAX_CACHE_BYTES - BYTES_BETWEEN_TRIMS);
    }
    await mkdir(folder, { recursive: true });
    await context.workers.run('convertSegment', { path, key, orientation, index, outputPath }).catch((error) => {
      throw error instanceof TesseraError ? error : new TesseraError('unreadable', reasonFor(error));
    });
    const { size } = await stat(outputPath);
    bytesSinceTrim += size;
  }

  return {
    async original(id: number) {
      const { path, facts } = await videoSourceOf(context, id);
      return { path, mimeType: facts.mimeType?.split(';')[0] ?? 'application/octet-stream' };
    },

    async segment(id: number, index: number) {
      const source = await videoSourceOf(context, id);
      if (index >= segmentsOf(source.facts).count) throw new TesseraError('not-found', 'The video ends before that.');
      const path = join(folder, `${source.key}-${index}.mp4`);
      if (!underWay.has(path))
        underWay.set(
          path,
          convert(source, index, path).finally(() => underWay.delete(path)),
        );
      await underWay.get(path);
      return { path, mimeType: 'video/mp4' };
    },
  };
}
