import { dirname } from 'node:path';
import { watch } from 'chokidar';
import { isIgnoredPath } from './ignored.ts';

export interface WatchRequest {
  roots: string[];
  libraryFolder: string;
}

export type WatchReport =
  | { type: 'ready'; root: string }
  | { type: 'changed'; root: string; directories: string[] }
  | { type: 'failed'; root: string; code: string };

/** A burst is reported at once, so that both ends of a move are seen together. */
const QUIET_MS = 150;
const MAX_WAIT_MS = 700;

function watchRoot(root: string, libraryFolder: string, report: (report: WatchReport) => void): void {
  const directories = new Set<string>();
  let firstAt = 0;
  let timer: NodeJS.Timeout | undefined;
  const flush = () => {
    report({ type: 'changed', root, directories: [...directories] });
    directories.clear();
  };

  watch(root, {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored: (path) => isIgnoredPath(root, path, libraryFolder),
  })
    .on('all', (_, path) => {
      if (directories.size === 0) firstAt = Date.now();
      directories.add(dirname(path));
      clearTimeout(timer);
      timer = setTimeout(flush, Math.min(QUIET_MS, firstAt + MAX_WAIT_MS - Date.now()));
    })
    .on('ready', () => report({ type: 'ready', root }))
    .on('error', (error) => report({ type: 'failed', root, code: (error as NodeJS.ErrnoException).code ?? 'unknown' }));
}

/** Events are only hints at where to look. The scan that follows them is the truth. */
export function watchFolders(
  { roots, libraryFolder }: WatchRequest,
  report: (report: WatchReport) => void,
): Promise<never> {
  for (const root of roots) watchRoot(root, libraryFolder, report);
  return new Promise(() => {});
}
