// Nothing leaves the machine. strace sees native code and every child, which no hook inside Node would.
import { execFile, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { prepare } from '../../src/main/models/prepare.ts';
import { rawFile } from '../media/rawFiles.ts';
import { temporaryLibrary } from '../support/library.ts';
import { hasModel, publishedFolder } from '../support/model.ts';
import { drawScene, writeFile } from '../support/pictures.ts';
import { builtCli } from '../support/server.ts';
import { publishTinySiglip } from './tinySiglip.ts';

/** Each call for a socket is logged and refused, so nothing gets out even on the day that this test fails. */
const STRACE = ['--follow-forks', '--seccomp-bpf', '--trace=socket', '--inject=socket:error=EACCES'];
const canTrace = spawnSync('strace', [...STRACE, 'true']).status === 0;

test('indexing and searching with both models open no network socket, and leave nothing outside the library', async ({
  skip,
}) => {
  skip(!hasModel || (!canTrace && !process.env.CI), 'It needs strace and the subject model');
  const { base, photos, at, write } = temporaryLibrary();
  const [libraryFolder, home, log] = ['traced', 'home', 'calls'].map((name) => join(base, name));
  mkdirSync(home);
  // One file for each decoder, since each is a dependency of its own.
  await write('a.jpg');
  await drawScene({ seed: 2 }).png().toFile(at('b.png'));
  writeFile(at('c.dng'), await rawFile({}));
  copyFileSync(join(import.meta.dirname, '../media/heic/phone.heic'), at('d.heic'));
  publishTinySiglip(join(base, 'published'));
  prepare({ model: 'words', from: join(base, 'published'), to: join(libraryFolder, 'models/words') });

  // Nothing is inherited: `ORT_DISABLE_TELEMETRY` would hide the fault, and so would `CI` and a dozen like it.
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
  async function traced(...args: string[]) {
    const command = [process.execPath, builtCli, '--library', libraryFolder, '--json', ...args];
    const logging = ['--output', log, '--output-append-mode'];
    return JSON.parse((await promisify(execFile)('strace', [...STRACE, ...logging, ...command], { env })).stdout);
  }
  await traced('model', 'install', '--from', publishedFolder);
  expect(await traced('index', photos)).toMatchObject({ photos: 4, pending: 0, problems: [] });
  const outside = await write('../outside.jpg', { seed: 3 });
  expect((await traced('similar', outside, '--features', 'learned')).results).toHaveLength(4);
  expect((await traced('search', '--like-phrase', 'red bus')).results).toHaveLength(4);

  const sockets = () => readFileSync(log, 'utf8').match(/socket\((?!AF_UNIX).*/g) ?? [];
  expect({ sockets: sockets(), left: readdirSync(home, { recursive: true }) }).toEqual({ sockets: [], left: [] });

  // The trace does see a socket where there is one.
  await expect(traced('serve')).rejects.toMatchObject({ code: 1 });
  expect(sockets()).not.toEqual([]);
});
