// The files that a player reads: a video as it is, or the segments of its conversion.
import { join } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import { segmentsOf } from '../../../shared/segments.ts';
import { touchCached } from '../../disk/trimCache.ts';
import type { EngineContext } from '../context.ts';
import { convertedCache } from './convertedCache.ts';
import { type VideoSource, videoSourceOf } from './source.ts';

export function videoFiles(context: EngineContext) {
  const { converted: folder } = context.libraryPaths;
  const underWay = new Map<string, Promise<void>>();
  const cache = context.shared(convertedCache);

  async function convert({ path, key, orientation }: VideoSource, index: number, outputPath: string): Promise<void> {
    if (await touchCached(outputPath)) return;
    const request = { path, key, orientation, index, outputPath };
    await cache.add(outputPath, () => context.workers.run('convertSegment', request));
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
