import { appendFileSync, cpSync, existsSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plan } from '../../../src/main/modules/filing/naming/plan.ts';
import { TakenNames } from '../../../src/main/modules/filing/naming/takenNames.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { runCli } from '../../support/cli.ts';
import { type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeMovie, writeStill } from '../../support/livePhotos.ts';
import { writeFile } from '../../support/pictures.ts';
import { writeVideo } from '../../support/videos.ts';
import { expectScanToFindNothing, filesIn, folderIn, idsOf, namesIn, otherDrive, xmpRating } from './support.ts';

async function writeShots(library: TestLibrary) {
  await library.write('a.jpg', { seed: 1, takenAt: '2024-06-02T09:00:00' });
  writeFile(library.at('a.DNG'), await rawFile({ previews: [900] }));
  writeFile(library.at('a.xmp'), xmpRating(4));
  writeFile(library.at('a.WAV'), 'a voice memo');
  await writeStill(library.at('IMG_1.JPG'), { seed: 2, contentId: 'X' });
  await writeMovie(library.at('IMG_1_HEVC.mov'), { seed: 2, contentId: 'X' });
  writeFile(library.at('IMG_1.AAE'), 'edits');
  await library.write('t(1).jpg', { seed: 3, takenAt: '2024-06-03T10:00:00' });
  writeFile(library.at('t.jpg.supplemental-metadata(1).json'), '{"title":"t.jpg","description":"Takeout"}');
  writeFile(library.at('t(1).jpg.xmp'), xmpRating(2));
  await library.index('classic');
  const ids = await idsOf(library, 'a.jpg', 'IMG_1.JPG', 't(1).jpg');
  await library.call('tags.add', { ids, tag: 'Precious' });
  return ids;
}

test('videos are counted apart from photos, and a Live Photo’s movie is neither', async () => {
  const library = temporaryLibrary();
  await writeVideo(library.at('clip.mp4'));
  const ids = [...(await writeShots(library)), ...(await idsOf(library, 'clip.mp4'))];
  const outcomes = [
    await library.call('filing.rename', { ids, pattern: 'Rome {n}' }),
    await library.call('filing.putBack', {}),
    await library.call('filing.move', { ids: ids.slice(3), to: await folderIn(library, 'Films') }),
  ];
  expect(outcomes.map(({ label }) => label)).toEqual([
    'Renamed 3 photos and 1 video',
    'Put back 3 photos and 1 video',
    'Moved 1 video to “Films”',
  ]);
  expect(await library.call('files.trash', { ids })).toMatchObject({ trashed: 4, videos: 1 });
});

test('a photo takes its RAW, movie and sidecars to a new name, another drive and back', async (context) => {
  const library = temporaryLibrary();
  const drive = otherDrive(context);
  const ids = await writeShots(library);
  const to = { id: (await library.call('folders.add', { path: drive })).id, subpath: 'June/Rome' };
  const [files, photos] = [filesIn(library.photos), await library.list()];

  const renaming = { ids, pattern: '{date} {n}', order: 'date' } as const;
  const { rows } = await library.call('filing.preview', renaming);
  expect(namesIn(library.photos)).toEqual(Object.keys(files));
  expect(await library.call('filing.rename', renaming)).toEqual({
    changed: 3,
    label: 'Renamed 3 photos',
    failures: [],
  });
  const renamed = {
    '2024-06-01 1.AAE': files['IMG_1.AAE'],
    '2024-06-01 1.JPG': files['IMG_1.JPG'],
    '2024-06-01 1_HEVC.mov': files['IMG_1_HEVC.mov'],
    '2024-06-02 2.DNG': files['a.DNG'],
    '2024-06-02 2.WAV': files['a.WAV'],
    '2024-06-02 2.jpg': files['a.jpg'],
    '2024-06-02 2.xmp': files['a.xmp'],
    '2024-06-03 3.jpg': files['t(1).jpg'],
    '2024-06-03 3.jpg.json': files['t.jpg.supplemental-metadata(1).json'],
    '2024-06-03 3.jpg.xmp': files['t(1).jpg.xmp'],
  };
  expect(filesIn(library.photos)).toEqual(renamed);
  expect(rows.flatMap((row) => [row.to, ...row.along]).sort()).toEqual(Object.keys(renamed));
  await expectScanToFindNothing(library);
  expect(await library.names({ text: '2024-06-02 Precious' })).toEqual(['2024-06-02 2.jpg']);

  const { mtimeMs } = statSync(library.at('2024-06-02 2.jpg'));
  expect(await library.call('filing.move', { ids, to })).toMatchObject({ changed: 3, failures: [] });
  expect([filesIn(library.photos), filesIn(join(drive, to.subpath))]).toEqual([{}, renamed]);
  expect(statSync(join(drive, to.subpath, '2024-06-02 2.jpg')).mtimeMs).toBeCloseTo(mtimeMs, 0);
  await expectScanToFindNothing(library);
  expect((await library.call('photos.layout', { filter: { folder: to } })).ids.sort()).toEqual(ids.toSorted());

  // Two quick presses.
  await Promise.all([library.call('history.undo', {}), library.call('history.undo', {})]);
  expect([filesIn(library.photos), existsSync(join(drive, 'June'))]).toEqual([files, false]);
  await expectScanToFindNothing(library);
  const marksOf = (all: typeof photos) =>
    Object.entries(all).map(([name, { id, rating, tags, stack }]) => [name, id, rating, tags, stack]);
  expect(marksOf(await library.list())).toEqual(marksOf(photos));

  expect(await library.call('history.redo', {})).toMatchObject({ label: 'Renamed 3 photos' });
  await library.call('history.redo', {});
  expect(filesIn(join(drive, to.subpath))).toEqual(renamed);
});

test('a taken name gets a number, and a stranger’s RAW or sidecar counts as taken', async () => {
  const library = temporaryLibrary();
  for (const [seed, name] of ['a.jpg', 'b.jpg', 'c.jpg', 'X.JPG', 'in/a.jpg'].entries())
    await library.write(name, { seed });
  writeFile(library.at('x (2).jpg.xmp'), xmpRating(1));
  writeFile(library.at('x (3).nef'), 'another camera’s');
  writeFile(library.at('b.cr2'), 'cannot be read');
  await library.index('classic');
  const before = filesIn(library.photos);
  const ids = await idsOf(library, 'a.jpg', 'b.jpg');

  await library.call('filing.move', { ids, to: await folderIn(library, 'in') });
  expect(filesIn(library.at('in'))).toEqual({
    'a (2).jpg': before['a.jpg'],
    'a.jpg': before['in/a.jpg'],
    'b.cr2': before['b.cr2'],
    'b.jpg': before['b.jpg'],
  });
  await library.write('a.jpg', { seed: 9 });
  await library.call('history.undo', {});
  expect(filesIn(library.photos)['a (2).jpg']).toEqual(before['a.jpg']);

  expect(await library.call('filing.preview', { ids, pattern: 'x' })).toMatchObject({ changed: 2, numbered: 2 });
  const across = [ids[1], await library.id('in/a.jpg'), ids[0]];
  expect(await library.call('filing.preview', { ids: across, pattern: '{n}', limit: 2 })).toMatchObject({
    rows: [
      { id: across[0], to: '1.jpg' },
      { id: across[1], to: '2.jpg' },
    ],
    total: 3,
  });
  await library.call('filing.rename', { ids, pattern: 'x' });
  expect(filesIn(library.photos)).toMatchObject({ 'x (4).jpg': before['a.jpg'], 'x (5).cr2': before['b.cr2'] });
  expect(await library.call('filing.rename', { ids, pattern: 'x' })).toMatchObject({ changed: 0, failures: [] });
});

test('photos can swap their names, and change only their case', async () => {
  const library = temporaryLibrary();
  for (const n of [1, 2, 3]) {
    await library.write(`p${n}.jpg`, { seed: n });
    writeFile(library.at(`p${n}.jpg.xmp`), xmpRating(n));
  }
  await library.index('classic');
  const before = filesIn(library.photos);
  const ids = await idsOf(library, 'p3.jpg', 'p2.jpg', 'p1.jpg');
  const ratings = async () =>
    Object.entries(await library.list())
      .map(([name, { rating }]) => `${name} ${rating}`)
      .sort();

  expect(await library.call('filing.rename', { ids, pattern: 'p{n}' })).toMatchObject({ changed: 2 });
  await library.call('filing.rename', { ids, pattern: 'P{n}' });
  await expectScanToFindNothing(library);
  expect(await ratings()).toEqual(['P1.jpg 3', 'P2.jpg 2', 'P3.jpg 1']);
  expect(filesIn(library.photos)).toMatchObject({ 'P1.jpg': before['p3.jpg'], 'P1.jpg.xmp': before['p3.jpg.xmp'] });
  for (const _ of [1, 2]) await library.call('history.undo', {});
  expect(filesIn(library.photos)).toEqual(before);
});

test('a sidecar that a photo which stays reads too is copied, and undo takes the copy away', async () => {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.write('a.jpeg', { seed: 2 });
  writeFile(library.at('a.xmp'), xmpRating(3));
  await library.index('classic');
  const before = filesIn(library.photos);
  const to = await folderIn(library, 'in');

  await library.call('filing.move', { ids: await idsOf(library, 'a.jpg'), to });
  expect(namesIn(library.photos)).toEqual(['a.jpeg', 'a.xmp', 'in/a.jpg', 'in/a.xmp']);
  await expectScanToFindNothing(library);
  await library.call('history.undo', {});
  expect(filesIn(library.photos)).toEqual(before);

  await library.call('history.redo', {});
  writeFile(library.at('in/a.xmp'), xmpRating(5));
  await library.call('history.undo', {});
  expect(filesIn(library.photos)).toEqual({ ...before, 'a.jpg.xmp': Buffer.from(xmpRating(5)) });

  await library.call('filing.move', { ids: await idsOf(library, 'a.jpg', 'a.jpeg'), to });
  expect(namesIn(library.photos)).toEqual(['in/a.jpeg', 'in/a.jpg', 'in/a.jpg.xmp', 'in/a.xmp']);
});

test('what cannot be done is refused or reported, and the rest is done', async () => {
  const library = temporaryLibrary();
  const names = ['a.jpg', 'b?.jpg', 'gone.jpg', 'edited.jpg', 'replaced.jpg'];
  for (const [seed, name] of names.entries()) await library.write(name, { seed, takenAt: `202${seed}-01-01T10:00:00` });
  await library.write('../elsewhere.jpg', { seed: 7 });
  symlinkSync('../elsewhere.jpg', library.at('link.jpg'));
  await library.index('classic');
  const ids = await idsOf(library, ...names, 'link.jpg');
  const before = filesIn(library.photos);

  for (const [pattern, reason] of [
    ['../{name}', /out of the folder/],
    ['aux', /device/],
    ['x {name}', /“b\?.jpg” cannot be renamed so.*Windows/],
    ['x'.repeat(252), /longer/],
  ] as const) {
    expect(await library.call('filing.preview', { ids, pattern })).toMatchObject({
      problem: expect.stringMatching(reason),
      rows: [],
    });
    await expect(library.call('filing.rename', { ids, pattern })).rejects.toThrow(reason);
  }
  for (const subpath of ['..', 'a/../..', '/tmp', '.hidden', 'node_modules', 'a:b', 'a.jpg']) {
    const to = await folderIn(library, subpath);
    await expect(library.call('filing.move', { ids, to })).rejects.toMatchObject({ code: 'invalid-input' });
  }
  const to = await folderIn(library, 'in');
  expect(await library.call('filing.move', { ids: [], to })).toMatchObject({ changed: 0 });
  expect([filesIn(library.photos), existsSync(library.at('in'))]).toEqual([before, false]);
  expect(await library.call('history.get', {})).toMatchObject({ undo: null });

  rmSync(library.at('gone.jpg'));
  appendFileSync(library.at('edited.jpg'), 'more');
  await library.write('replaced.jpg', { seed: 8, takenAt: '2011-01-01T10:00:00' });
  const { changed, failures } = await library.call('filing.move', { ids, to });
  expect([changed, namesIn(library.at('in'))]).toEqual([3, ['a.jpg', 'b?.jpg', 'edited.jpg']]);
  expect(failures.map(({ reason }) => reason).join()).toMatch(/cannot be found.*Another picture.*is a link/);
  await library.index('classic');
  expect((await library.list())['in/edited.jpg']).toMatchObject({ id: ids[3], bytes: before['edited.jpg'].length + 4 });

  renameSync(library.at('in/a.jpg'), library.at('in/z.jpg'));
  await library.index('classic');
  await expect(library.call('history.undo', {})).rejects.toThrow(/“a.jpg” could not be moved back.*The rest was/);
  expect([namesIn(library.at('in')), (await library.call('history.get', {})).undo]).toEqual([['z.jpg'], null]);
});

test('nothing goes to the mount point of a drive that is away, and an undo waits for the drive', async () => {
  const library = temporaryLibrary();
  const drive = join(library.base, 'drive');
  await library.write('a.jpg');
  for (const seed of [2, 3]) await library.write(`../drive/${seed}.jpg`, { seed });
  await library.index('classic');
  const { id } = await library.call('folders.add', { path: drive });
  await library.index('classic');
  await library.call('filing.move', { ids: await idsOf(library, '../drive/2.jpg'), to: await folderIn(library) });

  renameSync(drive, `${drive}.away`);
  cpSync(library.trashFolder, drive, { recursive: true });
  const move = library.call('filing.move', { ids: await idsOf(library, 'a.jpg'), to: { id } });
  await expect(move).rejects.toMatchObject({ code: 'offline' });
  await expect(library.call('history.undo', {})).rejects.toThrow(/not connected/);
  expect(namesIn(drive)).toEqual([]);

  renameSync(`${drive}.away`, drive);
  await library.call('history.undo', {});
  expect(namesIn(drive)).toEqual(['2.jpg', '3.jpg']);
});

test('a stopped move can be undone, and marks survive sidecar writing and a restore', async () => {
  const library = temporaryLibrary();
  for (const seed of [1, 2, 3, 4]) await library.write(`${seed}.jpg`, { seed });
  await library.index('classic');
  const ids = await idsOf(library, '1.jpg', '2.jpg', '3.jpg', '4.jpg');
  const to = await folderIn(library, 'in');

  const moving = library.call('filing.move', { ids, to, taskId: 'move' });
  while (!existsSync(library.at('in/1.jpg'))) await new Promise(setImmediate);
  await library.call('tasks.cancel', { id: 'move' });
  const { changed, cancelled } = await moving;
  expect([cancelled, namesIn(library.at('in')).length]).toEqual([true, changed]);
  await library.call('history.undo', {});
  expect(namesIn(library.photos)).toEqual(['1.jpg', '2.jpg', '3.jpg', '4.jpg']);

  for (const [index, id] of ids.entries()) await library.call('photos.rate', { ids: [id], rating: index + 1 });
  const [backup] = await library.call('backups.make', {});
  await Promise.all([
    library.call('sidecars.write', { ids }),
    library.call('filing.rename', { ids: ids.toReversed(), pattern: '{n}' }),
  ]);
  expect(filesIn(library.photos)['1.jpg.xmp'].toString()).toMatch(/>4<.xmp:Rating/);
  await library.call('backups.restore', { name: backup.name });
  await library.index('classic');
  expect(await library.list()).toMatchObject({
    '1.jpg': { rating: 4 },
    '2.jpg': { rating: 3 },
    '4.jpg': { rating: 1 },
  });
});

test('a photo without a capture time keeps its place when it is named after its day', async () => {
  const library = temporaryLibrary();
  await library.write('20240611_101500.jpg');
  await library.index('classic');
  const ids = await idsOf(library, '20240611_101500.jpg');
  for (const pattern of ['{date} {n}', 'x']) {
    await library.call('filing.rename', { ids, pattern });
    // Has it read again.
    writeFile(`${Object.values(await library.list())[0].path}.xmp`, xmpRating(2));
    await library.index('classic');
    expect((await library.call('filing.preview', { ids, pattern: '{date} {time}' })).rows[0].to).toBe(
      '2024-06-11 10-15-00.jpg',
    );
  }
});

test('the command line renames, moves and puts back', async () => {
  const library = temporaryLibrary();
  const paths = [
    await library.write('b.jpg', { takenAt: '2024-06-01T14:03:00' }),
    await library.write('a.jpg', { seed: 2 }),
  ];
  await library.index('classic');
  const lines = [
    ['rename', '--preview', '{date} {time}', paths[0]],
    ['rename', '../x', paths[0]],
    ['rename', 'x{n}', ...paths],
    ['move', library.base, library.at('x1.jpg')],
    ['move', library.at('new'), library.at('x1.jpg')],
  ];
  const input = lines.map((line) => JSON.stringify(line)).join('\n');
  const { stdout } = await runCli(['--library', library.libraryFolder, 'batch'], { input });
  const answers = stdout.trim().split('\n');
  expect(JSON.parse(answers[0]).names).toEqual([{ from: 'b.jpg', to: '2024-06-01 14-03-00.jpg' }]);
  expect(answers[1]).toMatch(/out of the folder/);
  expect(JSON.parse(answers[2])).toEqual({ changed: 2, failures: [] });
  expect(answers[3]).toMatch(/not in a folder of the library/);
  expect(await library.names()).toEqual(['new/x1.jpg', 'x2.jpg']);

  expect(await runCli(['--library', library.libraryFolder, 'put-back'])).toMatchObject({
    stdout: 'Put back 1 photo\n',
  });
  expect(namesIn(library.photos)).toEqual(['x1.jpg', 'x2.jpg']);
});

test('a long plan lets other calls in, and numbers those that want one name', async () => {
  const at = (name: string) => ({ folderId: 1, root: '/photos', subpath: '', name });
  const wishes = Array.from({ length: 1200 }, (_, index) => {
    const origin = { ...at(`${index}.jpg`), sidecars: [] };
    const pictures = [{ at: origin, photoId: index, capturedAt: null, sidecars: [], origin }];
    return { shot: { pictures, photos: 1, videos: 0, takenAt: '' }, targets: [at('a.jpg')] };
  });
  let hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
  });
  const planned = await plan(wishes, new TakenNames(() => []));
  expect([hasTurned, planned[1199].transfers[0].to.name]).toEqual([true, 'a (1200).jpg']);
});
