import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

// A limit on file size cuts a write short as a full disk does.
test.skipIf(process.platform === 'win32')('a write that is cut short fails, and leaves the old file whole', () => {
  const { photos, at } = temporaryLibrary();
  const path = writeFile(at('a.xmp'), 'old');
  const source = new URL('../../src/main/disk/replaceFile.ts', import.meta.url);
  const script = `import(${JSON.stringify(source)}).then((m) => m.replaceFile(process.argv[1], Buffer.alloc(100_000)))`;
  const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, '-e', script, path]);
  expect(String(stderr)).toContain('EFBIG');
  expect([readFileSync(path, 'utf8'), readdirSync(photos)]).toEqual(['old', ['a.xmp']]);
});
