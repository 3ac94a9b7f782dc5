import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';
import { expectSound, nodeBehind, writeMany } from './support.ts';

const SABOTAGE = `process.prependListener('message', (text) => {
  if (text.includes('crash.jpg')) process.kill(process.pid, 'SIGKILL');
  while (text.includes('hang.jpg'));
});`;

async function libraryWhoseWorkers(script, options = {}) {
  const library = temporaryLibrary();
  await library.reopen(undefined, {
    nodePath: nodeBehind(library.base, (node) => script(node, library.base)),
    ...options,
  });
  return library;
}

describe.skipIf(process.platform !== 'linux')('workers', () => {
  test.for([
    ['crash.jpg', /crashed/, undefined],
    ['hang.jpg', /more than 5 seconds/, 5000],
  ] as const)('%s costs that file alone', async ([name, reason, jobTimeoutMs]) => {
    // The hook waits for the worker's own listener, or it would take the first message from it.
    const hook = `process.on('newListener', function once(event) { if (event === 'message') { process.off('newListener', once); ${SABOTAGE} } });`;
    const library = await libraryWhoseWorkers(
      (node, base) => `exec ${node} --import '${writeFile(join(base, 'hook.mjs'), hook)}'`,
      { jobTimeoutMs },
    );
    writeMany(library.photos, 12);
    await library.write(`0/5${name}`);

    expect(await library.index()).toMatchObject({ photos: 12, pending: 0 });
    expect(await library.call('problems.list', {})).toMatchObject([
      { path: library.at(`0/5${name}`), reason: expect.stringMatching(reason) },
    ]);
    expectSound(library.libraryFolder);
  });

  test('a reader that cannot start stops indexing with advice, and blames no file', async () => {
    const library = await libraryWhoseWorkers(() => 'exit 3; true');
    writeMany(library.photos, 3);
    await expect(library.index()).rejects.toThrow(/could not start.*Install Tessera again/);
    await library.reopen();
    expect(await library.index()).toMatchObject({ photos: 3, problems: 0 });
  });

  test('a picture past the pixel limit is refused by name under a memory cap', async () => {
    const library = await libraryWhoseWorkers((node) => `ulimit -d 800000; exec ${node}`);
    const jpeg = await sharp({ create: { width: 16, height: 16, channels: 3, background: 'red' } })
      .jpeg()
      .toBuffer();
    const size = jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5;
    jpeg.writeUInt16BE(60_000, size);
    jpeg.writeUInt16BE(60_000, size + 2);
    writeFile(library.at('huge.jpg'), jpeg);
    writeMany(library.photos, 2);

    expect(await library.index()).toMatchObject({ photos: 2 });
    expect(await library.call('problems.list', {})).toMatchObject([{ reason: expect.stringMatching(/gigapixel/) }]);
  });

  // The limit is lowered inside a user namespace of the workers' own, and nowhere else.
  const limited = (command) =>
    `unshare -Ur sh -c 'echo 1 > /proc/sys/user/max_inotify_watches && exec "$0" "$@"' ${command}`;
  test.skipIf(spawnSync('sh', ['-c', limited('true')]).status !== 0)(
    'past the watch limit there is one notice, and scans take over',
    async () => {
      const library = await libraryWhoseWorkers((node) => `exec ${limited(node)}`, { mode: 'watch', pollMs: 300 });
      for (const folder of ['a', 'b', 'c']) await library.write(`${folder}/1.jpg`);
      await library.index();
      await expect
        .poll(async () => (await library.call('status', {})).notices)
        .toEqual([expect.stringMatching(/limit on watched folders/)]);
      await library.write('c/2.jpg', { seed: 2 });
      await expect.poll(() => library.names()).toContain('c/2.jpg');
    },
  );
});
