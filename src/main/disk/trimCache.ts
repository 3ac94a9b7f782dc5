// A folder of files that can be made again, of which the least recently used make room.
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import pMap from 'p-map';

/** Notes that a file was used, and tells whether it is there. */
export function touchCached(path: string): Promise<boolean> {
  const now = new Date();
  return utimes(path, now, now).then(
    () => true,
    () => false,
  );
}

export async function trimCache(folder: string, maxBytes: number): Promise<void> {
  const paths = (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
  const describe = async (path: string) => ({ path, stats: await stat(path).catch(() => ({ size: 0, mtimeMs: 0 })) });
  const files = await pMap(paths, describe, { concurrency: 4 });
  let bytes = 0;
  for (const { path, stats } of files.sort((one, other) => other.stats.mtimeMs - one.stats.mtimeMs)) {
    bytes += stats.size;
    // Windows refuses to remove a file that is being read. The next trim gets it.
    if (bytes > maxBytes) await rm(path, { force: true }).catch(() => {});
  }
}
