import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';
import { builtCli } from '../../support/server.ts';

const canTrace = spawnSync('strace', ['true']).status === 0;

test.runIf(canTrace || (process.env.CI && process.platform === 'linux'))(
  'Ctrl+C stops a copy after the files under way, and reports those',
  async () => {
    const library = temporaryLibrary();
    const names = ['a.jpg', 'b.jpg', 'c.jpg', 'd.jpg'];
    for (const [seed, name] of names.entries()) await library.write(name, { seed });
    await library.index('classic');

    const folder = join(library.base, 'out');
    const copy = [builtCli, '--library', library.libraryFolder, '--json', 'copy', folder, ...names.map(library.at)];
    // The signal comes just as the first file is opened.
    const interrupt = ['--follow-forks', '--output=/dev/null', '-P', library.at('a.jpg'), '--inject=openat:signal=INT'];
    const { status, stdout, stderr } = spawnSync('strace', [...interrupt, process.execPath, ...copy], {
      encoding: 'utf8',
    });

    const { written, failures, cancelled } = JSON.parse(stdout);
    expect([status, cancelled, failures]).toEqual([130, true, []]);
    expect(stderr).toContain('Stopped before the end.');
    const copies = written.map((path) => basename(path));
    expect([['a.jpg'], ['a.jpg', 'b.jpg']]).toContainEqual(copies);
    expect(readdirSync(folder).sort()).toEqual(copies);
  },
);
