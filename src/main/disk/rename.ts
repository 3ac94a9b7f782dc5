// On Windows a rename fails for as long as a virus scanner or the search indexer holds either file, as they do just
// after a write.
import fs from 'stubborn-fs';

/** Short, because it blocks the thread. */
const SYNC_TIMEOUT_MS = 2000;
/** Lets a scanner read a model of several hundred megabytes. */
const TIMEOUT_MS = 30_000;

export function renameWithRetriesSync(from: string, to: string): void {
  fs.retry.renameSync({ timeout: SYNC_TIMEOUT_MS })(from, to);
}

export function renameWithRetries(from: string, to: string): Promise<void> {
  return fs.retry.rename({ timeout: TIMEOUT_MS })(from, to);
}
