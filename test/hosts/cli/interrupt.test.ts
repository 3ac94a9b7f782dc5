import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';
import { builtCli } from '../../support/server.ts';

test.runIf(process.platform === 'linux')(
  'Ctrl+C stops a copy after the files under way, and reports those',
  async () => {
    const library = temporaryLibrary();
    const names = ['a.jpg', 'b.jpg', 'c.jpg', 'd.jpg'];
    for (const [seed, name] of names.entries()) await library.write(name, { seed });
    await library.index('classic');
    // Opening a pipe waits for its writer, as on a slow drive.
    const pipes = names.map(library.at);
    for (const path of pipes) rmSync(path);
    execFileSync('mkfifo', pipes);

    const folder = join(library.base, 'out');
    const args = ['--library', library.libraryFolder, '--json', 'copy', folder, ...names.map(library.at)];
    const child = spawn(process.execPath, [builtCli, ...args]);
    onTestFinished(() => void child.kill('SIGKILL'));
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    await expect.poll(() => existsSync(folder)).toBe(true);
    child.kill('SIGINT');
    const writers = pipes.map((path) => openSync(path, 'r+'));
    onTestFinished(() => writers.forEach(closeSync));

    const [stdout, stderr, [code]] = await ended;
    const { written, failures, cancelled } = JSON.parse(stdout);
    expect([code, cancelled, written.length + failures.length]).toEqual([130, true, 2]);
    expect(stderr).toContain('Stopped before the end.');
    expect(readdirSync(folder).sort()).toEqual(written.map((path) => basename(path)).sort());
  },
);
