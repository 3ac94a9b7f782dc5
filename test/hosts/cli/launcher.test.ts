import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { builtCli } from '../../support/server.ts';
import { hasElectron, root } from '../desktop/binary.ts';

const run = promisify(execFile);

test('under npm, relative paths start where the user stands', async () => {
  const { base } = temporaryLibrary();
  const args = ['--prefix', root, 'run', '-s', 'tessera', '--', '--library', 'here', 'status', '--json'];
  const { stdout } = await run('npm', args, { cwd: base, shell: process.platform === 'win32' });
  expect(JSON.parse(stdout)).toEqual({ photos: 0, pending: 0, offline: 0, problems: [] });
  expect(existsSync(join(base, 'here'))).toBe(true);
});

test('launches take turns at set-up, also after one has died holding the lock', async () => {
  const { base } = temporaryLibrary();
  const dead = spawn(process.execPath, ['-e', '']);
  await once(dead, 'exit');
  writeFile(join(base, 'lock'), String(dead.pid));
  const script = `
    import { appendFileSync } from 'node:fs';
    import { withLock } from '${pathToFileURL(join(root, 'bin/lock.js'))}';
    withLock('lock', () => {
      appendFileSync('log', '(');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      appendFileSync('log', ')');
    });`;
  const launch = () => run(process.execPath, ['--input-type=module', '-e', script], { cwd: base });
  await launch();
  await Promise.all([launch(), launch(), launch()]);
  expect(readFileSync(join(base, 'log'), 'utf8')).toBe('()()()()');
});

test.skipIf(hasElectron)('where Electron cannot be downloaded, open says so and serves', async () => {
  const library = temporaryLibrary();
  const mirror = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
  await once(mirror, 'listening');
  const env = {
    PATH: process.env.PATH,
    DISPLAY: ':99',
    ELECTRON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`,
    electron_config_cache: join(library.base, 'cache'),
  };
  const child = spawn(process.execPath, [builtCli, '--library', library.libraryFolder, library.photos], { env });
  onTestFinished(() => {
    child.kill();
    mirror.close();
  });
  const [log, exited] = [child.stderr.toArray(), once(child, 'exit')];
  const [url] = await once(createInterface(child.stdout), 'line');

  expect((await fetch(url)).status).toBe(200);
  expect(await library.call('folders.list', {})).toMatchObject([{ path: library.photos }]);
  child.kill('SIGINT');
  expect(await exited).toEqual([0, null]);
  expect((await log).join('')).toContain('tessera: Electron could not be downloaded, so Tessera is served');
});
