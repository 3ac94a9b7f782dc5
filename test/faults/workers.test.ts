import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';
import { writeVideo } from '../support/videos.ts';
import { expectSound, nodeBehind, writeMany } from './support.ts';

const SABOTAGE = `process.prependListener('message', (text) => {
  const isLate = text.includes('findMoments') && text.includes('late.mp4');
  if (isLate) process.getBuiltinModule('fs').appendFileSync(new URL('tries', import.meta.url), '.');
  if (isLate || text.includes('crash.jpg')) process.kill(process.pid, 'SIGKILL');
  while (/hang\\.(jpg|mp4)/.test(text));
});`;
// The hook waits for the worker's own listener, or it would take the first message from it.
const HOOK = `process.on('newListener', function once(event) { if (event === 'message') { process.off('newListener', once); ${SABOTAGE} } });`;
const sabotaged = (node, base) => `exec ${node} --import '${writeFile(join(base, 'hook.mjs'), HOOK)}'`;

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
    [['crash.jpg'], /crashed/, undefined],
    [['hang.jpg', 'hang.mp4'], /more than 5 seconds/, 5000],
  ] as const)('%s costs that file alone', async ([names, reason, jobTimeoutMs]) => {
    const library = await libraryWhoseWorkers(sabotaged, { jobTimeoutMs });
    writeMany(library.photos, 12);
    for (const name of names)
      await (name.endsWith('mp4') ? writeVideo(library.at(`0/5${name}`)) : library.write(`0/5${name}`));

    expect(await library.index()).toMatchObject({ photos: 12, pending: 0 });
    expect(await library.call('problems.list', {})).toMatchObject(
      names.map((name) => ({ path: library.at(`0/5${name}`), reason: expect.stringMatching(reason) })),
    );
    expectSound(library.libraryFolder);
  });

  test('a video that fails the decoder only past its poster is found by that, is listed, and is tried again only on request', async () => {
    const library = await libraryWhoseWorkers(sabotaged);
    await writeVideo(library.at('late.mp4'), { seconds: 2, scene: (seconds) => (seconds < 0.5 ? null : 1) });
    await library.write('photo.jpg');
    expect(await library.index()).toMatchObject({ problems: 1 });
    await library.reopen(undefined, { nodePath: nodeBehind(library.base, (node) => sabotaged(node, library.base)) });
    await library.index();
    expect(readFileSync(join(library.base, 'tries'), 'utf8')).toBe('..');
    const query = { like: [{ source: { photoId: await library.id('photo.jpg') } }] };
    expect((await library.call('search.examples', { query })).matches).toMatchObject([
      { id: await library.id('late.mp4'), at: expect.closeTo(0.6, 2) },
    ]);
    expect(await library.call('problems.list', {})).toEqual([
      { path: library.at('late.mp4'), kind: 'damaged', reason: expect.stringMatching(/after its poster.*crashed/) },
    ]);

    await library.call('problems.retry', {});
    expect(await library.index()).toMatchObject({ problems: 1 });
    expect(readFileSync(join(library.base, 'tries'), 'utf8')).toBe('....');

    await library.reopen();
    await library.call('problems.retry', {});
    expect(await library.index()).toMatchObject({ problems: 0 });
    expect(await library.call('problems.list', {})).toEqual([]);
  });

  test('stopping an export abandons the video under way, and leaves nothing', async () => {
    const library = temporaryLibrary();
    await writeVideo(library.at('hang.mp4'));
    await library.index();
    await library.reopen(undefined, { nodePath: nodeBehind(library.base, (node) => sabotaged(node, library.base)) });
    const folder = join(library.base, 'out');
    const [ids, taskId] = [[await library.id('hang.mp4')], 'export'];
    const exporting = library.call('files.export', { ids, folder, longSide: 100, taskId });
    await expect.poll(() => library.call('tasks.list', {})).toMatchObject([{ total: 1 }]);
    await library.call('tasks.cancel', { id: taskId });
    expect(await exporting).toEqual({ written: [], failures: [], cancelled: true });
    expect(readdirSync(folder)).toEqual([]);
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
