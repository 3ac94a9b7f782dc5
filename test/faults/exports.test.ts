import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, renameSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeNewZip } from '../../src/main/modules/files/export/zip.ts';
import { makeLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';
import { FULL, mountDisk, runVictim } from './support.ts';

const library = makeLibrary();
let ids: number[];
afterAll(() => library.dispose());
beforeAll(async () => {
  const names = ['1.jpg', '2.jpg', '3.jpg', '4.jpg'];
  for (const [seed, name] of names.entries()) appendFileSync(await library.write(name, { seed }), Buffer.alloc(7e6));
  await library.index('classic');
  ids = await Promise.all(names.map(library.id));
});

test('a disk that fills keeps the whole files, and no part of a ZIP', async (context) => {
  const folder = mountDisk(context);
  await expect(library.call('files.export', { ids, folder, zip: true })).rejects.toMatchObject({
    code: 'disk-full',
    message: `${join(folder, 'Photos.zip')} was not written. The disk is full.`,
  });
  expect(readdirSync(folder)).toEqual([]);

  const { written, failures } = await library.call('files.export', { ids, folder });
  expect(written.length).toBeLessThan(2);
  expect(failures.map(({ reason }) => reason)).toEqual(Array(4 - written.length).fill('The disk is full.'));
  expect(readdirSync(folder).map((name) => join(folder, name))).toEqual(written);
});

test.for(['zip', 'gallery'])('a %s that was killed has no name, and the next launch removes it', async (what) => {
  const folder = join(library.base, what);
  mkdirSync(folder);
  await library.reopen(async () => {
    await runVictim(['export', library.libraryFolder, folder, what]);
    expect(readdirSync(folder)).toEqual([expect.stringMatching(/^\.tessera-/)]);
  });
  expect(readdirSync(folder)).toEqual([]);
});

test('a file that ends early fails the whole ZIP', async () => {
  const folder = join(library.base, 'cut');
  const source = writeFile(join(folder, 'film.mov'), Buffer.alloc(20e6));
  const writing = writeNewZip(join(folder, 'a.zip'), new AbortController(), async (zip) => {
    const adding = zip.add('film.mov', source);
    const hasBegun = () =>
      readdirSync(folder).some((name) => name !== 'film.mov' && statSync(join(folder, name)).size > 0);
    while (!hasBegun()) await new Promise(setImmediate);
    truncateSync(source, 1);
    await adding;
  });
  await expect(writing).rejects.toThrow('changed while');
  expect(readdirSync(folder)).toEqual(['film.mov']);
});

test('offline photos are listed, and make no empty gallery', async () => {
  const folder = join(library.base, 'offline');
  renameSync(library.photos, `${library.photos} away`);
  await library.index('classic');
  expect(await library.call('exports.summary', { ids })).toMatchObject({ offline: 4 });
  const { written, failures } = await library.call('files.export', { ids, folder, gallery: true });
  expect(failures.map(({ reason }) => reason)).toEqual(Array(4).fill('Its drive is not connected.'));
  expect([written, readdirSync(folder)]).toEqual([[], []]);
});

test.runIf(FULL)(
  'a ZIP holds a file of more than 4 GB, and more than 65,535 files',
  { timeout: 1_200_000 },
  async () => {
    const [large, small] = ['large', 'small'].map((name) => writeFile(join(library.base, name), name));
    truncateSync(large, 2 ** 32 + 1000);
    const path = await writeNewZip(join(library.base, 'large.zip'), new AbortController(), async (zip) => {
      await zip.add('large.mov', large);
      for (let number = 0; number < 66_000; number++) await zip.add(`${number}.jpg`, small);
    });
    expect(execFileSync('unzip', ['-tq', path], { encoding: 'utf8' })).toContain('No errors');
    expect(execFileSync('unzip', ['-Zt', path], { encoding: 'utf8' })).toContain(
      `66001 files, ${2 ** 32 + 1000 + 66_000 * 5} bytes`,
    );
  },
);
