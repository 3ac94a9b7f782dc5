import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/shared/random.ts';
import { rawFile } from '../media/rawFiles.ts';
import { filesIn, folderIn, idsOf, namesIn, otherDrive, xmpRating } from '../modules/filing/support.ts';
import { type TestLibrary, temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';
import { expectSound, FULL, mountDisk } from './support.ts';

const KILLS = FULL ? 100 : 2;
const SHOTS = FULL ? 12 : 6;
const random = seededRandom(Number(process.env.TESSERA_TEST_SEED ?? 1));

/** Half of the kills come by the clock, and half straight after a change to the disk. */
async function killWhileFiling(libraryFolder: string, kill: number) {
  const isByClock = kill % 2 === 0;
  const changesToLive = isByClock ? Number.POSITIVE_INFINITY : 1 + Math.floor(random() * 120);
  const args = [libraryFolder, Math.floor(random() * 1e9), changesToLive, kill % 4 === 3 ? 'no-links' : 'links'];
  const child = spawn(process.execPath, [join(import.meta.dirname, 'filingVictim.ts'), ...args.map(String)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const afterMs = random() * 300;
  if (isByClock) child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), afterMs));
  expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);
}

const contentsOf = (folders: string[]) =>
  folders.flatMap((folder) => Object.values(filesIn(folder)).map((bytes) => bytes.toString('base64'))).sort();

/** Each photo's marks, with the files that lie where the library says that it, its RAW and its sidecars are. */
async function photosOf(library: TestLibrary) {
  const read = (path: string) => existsSync(path) && readFileSync(path, 'base64');
  return Object.values(await library.list())
    .sort((a, b) => a.id - b.id)
    .map(({ id, rating, tags, path, stack }) => ({
      ...{ id, rating, tags },
      files: [path, `${path}.xmp`, path.replace(/jpg$/, 'xmp'), ...stack].map(read),
    }));
}

test.for([
  ['the next launch', 'once'],
  ['a window that stays open', 'watch'],
] as const)(
  `%s finds every file once, with its marks, after each of ${KILLS} kills while filing`,
  { timeout: 1_800_000 },
  async ([, mode], context) => {
    const library = temporaryLibrary({ mode });
    const drive = otherDrive(context);
    const raw = await rawFile({ previews: [900] });
    for (let seed = 1; seed <= SHOTS; seed++) {
      await library.write(`x/p${seed}.jpg`, { seed, width: 48, height: 32 });
      const hasRaw = seed % 6 === 0;
      if (hasRaw) writeFile(library.at(`x/p${seed}.dng`), Buffer.concat([raw, Buffer.from([seed])]));
      writeFile(library.at(`x/p${seed}${hasRaw ? '' : '.jpg'}.xmp`), xmpRating(1 + (seed % 5)) + ' '.repeat(seed));
    }
    writeFile(library.at('x/notes/day.txt'), 'No photo');
    await library.index('classic');
    await library.call('folders.add', { path: drive });
    await library.index('classic');
    for (const id of (await library.call('photos.layout', {})).ids)
      await library.call('tags.add', { ids: [id], tag: `Tag ${id}` });
    const [contents, photos] = [contentsOf([library.photos, drive]), await photosOf(library)];
    expect(photos).toHaveLength(SHOTS);

    for (let kill = 0; kill < KILLS; kill++) {
      const run = () => killWhileFiling(library.libraryFolder, kill);
      if (mode === 'once' && kill % 4 === 1) {
        // The drive is not there at the next launch.
        await library.reopen(() => run().then(() => renameSync(drive, `${drive}.away`)));
        await library.index('classic').finally(() => renameSync(`${drive}.away`, drive));
      } else if (mode === 'once') {
        await library.reopen(run);
        // Even before a scan.
        expect(await photosOf(library)).toEqual(photos);
      } else await run();
      expect(await library.index('classic')).toMatchObject({ photos: SHOTS, missing: 0, problems: 0, pending: 0 });
      expect(contentsOf([library.photos, drive])).toEqual(contents);
      expect(await photosOf(library)).toEqual(photos);
    }
    expectSound(library.libraryFolder);
  },
);

test('a move to a disk that fills up leaves each photo whole on one side, and a folder on its own', async (context) => {
  const library = temporaryLibrary();
  const disk = mountDisk(context);
  for (const seed of [1, 2]) {
    await library.write(`trip/${seed}.jpg`, { seed });
    writeFile(library.at(`trip/${seed}.nef`), Buffer.alloc(7e6, seed));
  }
  await library.index('classic');
  const to = await library.call('folders.add', { path: disk });

  const moveFolder = library.call('filing.moveFolder', { folder: await folderIn(library, 'trip'), to });
  await expect(moveFolder).rejects.toThrow('“trip” was not moved. The disk is full.');
  expect(readdirSync(disk)).toEqual([]);

  const ids = await idsOf(library, 'trip/1.jpg', 'trip/2.jpg');
  expect(await library.call('filing.move', { ids, to })).toMatchObject({
    changed: 1,
    failures: [{ path: library.at('trip/2.jpg'), reason: 'The disk is full.' }],
  });
  expect([namesIn(disk), namesIn(library.at('trip'))]).toEqual([
    ['1.jpg', '1.nef'],
    ['2.jpg', '2.nef'],
  ]);
});

test('nothing is lost when the library’s own disk fills up, before a move or in the middle of it', async (context) => {
  const disk = mountDisk(context);
  const library = temporaryLibrary({ libraryFolder: disk });
  for (const seed of [1, 2, 3]) await library.write(`${seed}.jpg`, { seed });
  await library.index('classic');
  const ids = await idsOf(library, '1.jpg', '2.jpg', '3.jpg');
  await library.call('tags.add', { ids, tag: 'Precious' });
  const ballast = join(disk, 'ballast');
  const fill = () => expect(() => writeFileSync(ballast, Buffer.alloc(13e6))).toThrow(/ENOSPC/);

  fill();
  await expect(library.call('filing.rename', { ids, pattern: 'x{n}' })).rejects.toMatchObject({ code: 'disk-full' });
  expect(namesIn(library.photos)).toEqual(['1.jpg', '2.jpg', '3.jpg']);
  rmSync(ballast);

  const renaming = library.call('filing.rename', { ids, pattern: 'x{n}' });
  while (!existsSync(library.at('x1.jpg'))) await new Promise(setImmediate);
  fill();
  await expect(renaming).rejects.toMatchObject({ code: 'disk-full' });
  rmSync(ballast);
  await library.index('classic');
  expect(await library.names({ text: 'Precious' })).toEqual(['x1.jpg', 'x2.jpg', 'x3.jpg']);
  await library.call('filing.putBack', {});
  expect(await idsOf(library, '1.jpg', '2.jpg', '3.jpg')).toEqual(ids);
});
