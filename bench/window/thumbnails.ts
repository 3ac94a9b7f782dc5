import { linkSync, mkdirSync, readdirSync, realpathSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';

/**
 * Gives each photo of a `usedLibrary` the thumbnail of another. A search would otherwise fill the screen with copies
 * of one picture, which the window decodes only once.
 */
export function shuffleThumbnails(libraryFolder: string): void {
  const own = libraryPathsIn(libraryFolder).thumbnails;
  const kept = realpathSync(own);
  const names = readdirSync(kept, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jpg'));
  unlinkSync(own);
  for (const folder of new Set(names.map(dirname))) mkdirSync(join(own, folder), { recursive: true });
  // The names are hashes, so the one before is any photo's.
  for (const [at, name] of names.entries()) linkSync(join(kept, names.at(at - 1) as string), join(own, name));
}
