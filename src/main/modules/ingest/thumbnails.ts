import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import type { EngineContext } from '../context.ts';
import { lastSurvey } from './survey.ts';

/** Returns a look-up of the thumbnail of a shot in the last survey. Each is made when the window asks for it. */
export function incomingThumbnails(context: EngineContext): (key: string) => Promise<string> {
  const { libraryPaths, workers } = context;
  const made = new Set<string>();
  // Housekeeping removes a file that is in use now.
  context.onClose(() => Promise.allSettled([...made].map((path) => rm(path))));

  return async (key) => {
    const shot = context.shared(lastSurvey).current?.shotsByKey.get(key);
    if (!shot) throw new TesseraError('not-found', 'That photo is not among those to import.');
    const outputPath = join(libraryPaths.scratch, `${process.pid}-incoming-${key}`);
    if (existsSync(outputPath)) return outputPath;
    await mkdir(libraryPaths.scratch, { recursive: true });
    await workers.run('writeThumbnail', { path: shot.photos[0].path, outputPath });
    made.add(outputPath);
    return outputPath;
  };
}
