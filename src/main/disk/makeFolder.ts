import { mkdirSync, statSync } from 'node:fs';

/** For a folder that the user names. On Windows `mkdir` refuses a drive's root, even when it is recursive. */
export function makeFolder(path: string, mode?: number): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(path, { recursive: true, mode });
}
