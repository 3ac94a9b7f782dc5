// The real file system, with the two refusals of Windows put in front of it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { replaceFile } from '../../src/main/disk/replaceFile.ts';
import { CATALOGUE, IMAGE_GRAPH, isInstalled } from '../../src/main/models/catalogue.ts';
import { install } from '../../src/main/models/install.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

const windows = await vi.hoisted(async () => {
  const [{ default: fs }, { syncBuiltinESMExports }] = [await import('node:fs'), await import('node:module')];
  const state = { heldForTries: 0, driveRoot: '' };
  const refusal = () => Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  function refuse(name: 'rename' | 'mkdir', when: (path: string) => boolean) {
    const [sync, withCallback, promised]: any[] = [fs[`${name}Sync`], fs[name], fs.promises[name]];
    Object.assign(fs, {
      [name]: (...args) => (when(args[0]) ? args.at(-1)(refusal()) : withCallback(...args)),
      [`${name}Sync`](...args) {
        if (when(args[0])) throw refusal();
        return sync(...args);
      },
    });
    fs.promises[name] = (...args) => (when(args[0]) ? Promise.reject(refusal()) : promised(...args));
  }
  refuse('rename', () => state.heldForTries-- > 0);
  refuse('mkdir', (path) => path === state.driveRoot);
  syncBuiltinESMExports();
  return state;
});

beforeEach(() => void Object.assign(windows, { heldForTries: 0, driveRoot: '' }));

test('a file is replaced once a scanner lets go of it, and stays as it was if none does', () => {
  const { photos, at } = temporaryLibrary();
  const path = writeFile(at('a.xmp'), 'old');
  windows.heldForTries = Infinity;
  expect(() => replaceFile(path, 'new')).toThrow('not permitted');
  expect([readFileSync(path, 'utf8'), readdirSync(photos)]).toEqual(['old', ['a.xmp']]);
  windows.heldForTries = 5;
  replaceFile(path, 'new');
  expect([readFileSync(path, 'utf8'), readdirSync(photos)]).toEqual(['new', ['a.xmp']]);
});

test('a model is installed once a scanner lets go of it', async () => {
  const { base } = temporaryLibrary();
  windows.heldForTries = 2;
  await install({
    modelsFolder: base,
    name: 'subject',
    model: { ...CATALOGUE.subject, published: [] },
    signal: new AbortController().signal,
    onProgress() {},
    prepare: async (_, to) => void writeFile(join(to, IMAGE_GRAPH), 'graph'),
  });
  expect(isInstalled(base, 'subject')).toBe(true);
});

test('photos are exported to the root of a drive', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index();
  const folder = library.trashFolder;
  windows.driveRoot = folder;
  expect(await library.call('files.export', { ids: [await library.id('a.jpg')], folder })).toEqual({
    written: [join(folder, 'a.jpg')],
    failures: [],
  });
});
