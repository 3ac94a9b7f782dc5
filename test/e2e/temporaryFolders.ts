import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** One folder for the library's photos and one outside it, which are deleted when the test file ends. */
export function temporaryFolders() {
  const base = mkdtempSync(join(tmpdir(), 'tessera-'));
  afterAll(() => rmSync(base, { recursive: true, force: true }));
  return { folder: join(base, 'photos'), outside: join(base, 'outside') };
}
