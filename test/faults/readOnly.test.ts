import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, type TestContext, test } from 'vitest';
import { unpackRelease } from '../library/release.ts';
import { type TestLibrary, temporaryLibrary } from '../support/library.ts';
import { writePhoto } from '../support/pictures.ts';
import { builtCli } from '../support/server.ts';
import { mountDisk } from './support.ts';

/** Root writes whatever the permissions say, unless it gives up that right. */
const AS_USER = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];

function forbidWriting(folder: string, paths: string[]) {
  execFileSync('chmod', ['a-w', ...paths]);
  onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', folder]));
}

const everythingIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
const filesIn = (folder: string) => everythingIn(folder).filter((path) => statSync(path).isFile());
const contentsOf = (folder: string) => filesIn(folder).map((path) => [path, readFileSync(path, 'base64')]);

const WAYS = {
  folder: (folder: string) => forbidWriting(folder, [folder]),
  files: (folder: string) => forbidWriting(folder, filesIn(folder)),
  mount: (folder: string) => execFileSync('mount', ['-o', 'remount,ro', folder]),
};

/** Copies a library, makes the copy read-only, and gives the answers to one batch of commands on it. */
function askReadOnlyCopy(context: TestContext, library: TestLibrary, way: keyof typeof WAYS, commands: string[][]) {
  context.skip(spawnSync(AS_USER[0], [...AS_USER.slice(1), 'true']).status !== 0, 'root needs setpriv');
  const folder = way === 'mount' ? mountDisk(context) : join(library.base, 'copy');
  const temporary = join(library.base, 'tmp');
  mkdirSync(temporary);
  cpSync(library.libraryFolder, folder, { recursive: true });
  WAYS[way](folder);
  const before = contentsOf(folder);

  const output = execFileSync(
    AS_USER[0],
    [...AS_USER.slice(1), process.execPath, builtCli, '--library', folder, 'batch'],
    {
      input: commands.map((command) => JSON.stringify(command)).join('\n'),
      env: { ...process.env, TMPDIR: temporary },
      encoding: 'utf8',
    },
  );
  expect(contentsOf(folder)).toEqual(before);
  expect(readdirSync(temporary).filter((name) => name.includes('tessera'))).toEqual([]);
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe.skipIf(process.platform === 'win32')('a read-only library', () => {
  test.for([
    ['folder', 'closed'],
    ['folder', 'with a log'],
    ['files', 'closed'],
    ['files', 'with a log'],
    ['mount', 'closed'],
    ['mount', 'with a log'],
  ] as const)('(%s, %s) is listed and searched, and refuses edits with the reason', async ([way, state], context) => {
    const library = temporaryLibrary();
    const [a, b] = [await library.write('a.jpg'), await library.write('b.jpg', { seed: 2 })];
    const outside = await writePhoto(join(library.base, 'outside.jpg'), { seed: 2, width: 300, height: 200 });
    await library.index('classic');
    await library.call('tags.add', { ids: [await library.id('a.jpg')], tag: 'Rome' });
    if (state === 'closed') await library.engine.close();
    expect(existsSync(join(library.libraryFolder, 'library.sqlite-wal'))).toBe(state !== 'closed');

    const [list, similar, layout, duplicates, exported, ...edits] = askReadOnlyCopy(context, library, way, [
      ['list', '--text', 'rome'],
      ['similar', outside, '--top', '1'],
      ['layout', a, '--preset', 'lu'],
      ['duplicates'],
      ['export', join(library.base, 'marks.json')],
      ['rate', '3', a],
      ['tag', 'add', 'Paris', a],
      ['set', 'write-sidecars', 'on'],
      ['index'],
      ['sidecars'],
      ['backup', 'make'],
      ['import', join(library.base, 'marks.json')],
    ]);
    expect(list.photos).toMatchObject([{ path: a, tags: ['Rome'] }]);
    expect(existsSync(list.photos[0].thumbnail)).toBe(true);
    expect([similar.results, layout.results]).toMatchObject([[{ path: b }], [{ path: b }]]);
    expect([duplicates, exported]).toMatchObject([{ groups: [] }, { photos: 1 }]);
    const reason = way === 'mount' ? /is read-only.*The drive that holds/ : /is read-only.*not allowed to write to/;
    expect(edits).toEqual(Array(7).fill({ error: expect.stringMatching(reason) }));
    expect(readdirSync(library.photos)).toEqual(['a.jpg', 'b.jpg']);
  });

  test.for(['folder', 'mount'] as const)('(%s) of release 0.1.0 is listed and searched', async (way, context) => {
    const library = temporaryLibrary();
    await library.engine.close();
    unpackRelease(library.base);
    const [list, similar, saved, duplicates, edit, correction] = askReadOnlyCopy(context, library, way, [
      ['list', '--text', 'italy'],
      ['similar', library.at('kept.jpg'), '--top', '1'],
      ['saved', 'run', 'Layout'],
      ['duplicates'],
      ['rate', '1', library.at('rome.jpg')],
      ['edit', library.at('rome.jpg'), '--rotate', '90', '--date', '1985'],
      ['layout', library.at('rome.jpg'), '--preset', 'lu'],
    ]);
    expect(list.photos).toMatchObject([{ path: library.at('rome.jpg'), rating: 5 }]);
    expect(similar.results).toMatchObject([{ path: library.at('trip/kept too.jpg') }]);
    expect(saved.results).toHaveLength(3);
    expect(duplicates).toEqual({ groups: [] });
    for (const { error } of [edit, correction]) expect(error).toMatch(/is read-only/);
    // The library notes this sidecar as still to write, but could not note that it was.
    expect(existsSync(library.at('kept.jpg.xmp'))).toBe(false);
  });

  test('says so in the window, shows and exports its photos and albums, and changes none', async (context) => {
    const disk = mountDisk(context);
    const library = temporaryLibrary({ libraryFolder: disk });
    const path = await library.write('a.jpg');
    await library.index('classic');
    const id = await library.id('a.jpg');
    const album = await library.call('albums.create', { name: 'Trip', ids: [id] });
    await library.call('tags.add', { ids: [id], tag: 'Sea' });
    await library.call('photos.correct', { ids: [id], gps: { lat: 41.9, lon: 12.48 } });
    await library.reopen(() => WAYS.mount(disk), { mode: 'watch' });

    expect((await library.call('status', {})).notices).toEqual([expect.stringMatching(/is read-only/)]);
    expect(existsSync((await library.engine.picture('thumbnail', String(id))).path)).toBe(true);
    await expect(library.call('files.trash', { ids: [id] })).rejects.toMatchObject({ code: 'read-only' });
    expect(existsSync(path)).toBe(true);

    expect(await library.call('albums.list', {})).toMatchObject([{ name: 'Trip', coverId: id }]);
    await expect(library.call('albums.setCover', { id: album.id, photoId: id })).rejects.toMatchObject({
      code: 'read-only',
    });
    const { written } = await library.call('files.export', { ids: [id], folder: join(library.base, 'out') });
    expect(readFileSync(written[1], 'utf8')).toContain('Sea');
  });
});
