import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { temporaryPathIn } from '../../../src/main/disk/temporaryFiles.ts';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import { ProcessLock } from '../../../src/main/library/lock.ts';
import type { Input } from '../../../src/shared/contract/index.ts';
import { packet } from '../../media/packets.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { runCli } from '../../support/cli.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writeMovie, writeStill } from '../../support/livePhotos.ts';
import { writeFile, writePhoto } from '../../support/pictures.ts';
import { folderIn } from '../filing/support.ts';
import { contentsOf, namesIn, withoutHidden } from './support.ts';

function withCard() {
  const library = temporaryLibrary();
  const card = join(library.base, 'card');
  mkdirSync(card);
  return {
    library,
    card,
    backup: join(library.base, 'backup'),
    on: (name: string) => join(card, name),
    /** A JPEG, taken that many minutes past two. */
    shoot: (name: string, seed: number, day = '2024-06-01') =>
      writePhoto(join(card, name), { seed, takenAt: `${day}T14:${String(seed).padStart(2, '0')}:00` }),
    run: (more: Partial<Input<'ingest.run'>> = {}) =>
      library.call('ingest.run', { source: card, to: library.photos, ...more }),
    survey: () => library.call('ingest.survey', { source: card }),
  };
}

test('a card’s shots arrive whole, renamed and tagged, in both places, and the card stays as it was', async () => {
  const { library, card, backup, on, shoot, run, survey } = withCard();
  await shoot('DCIM/100/A.JPG', 1);
  writeFile(on('DCIM/100/A.DNG'), await rawFile({ previews: [900] }));
  writeFile(on('DCIM/100/A.xmp'), packet('xap:Rating="4"'));
  writeFile(on('DCIM/100/A.WAV'), 'a voice memo');
  const live = { seed: 2, takenAt: '2024-06-02T09:00:00', contentId: 'ABCDEF' };
  await writeStill(on('DCIM/101/B.JPG'), live);
  await writeMovie(on('DCIM/101/B_HEVC.MOV'), live);
  const noon = new Date(2025, 0, 5, 12);
  utimesSync(await writePhoto(on('undated.jpg'), { seed: 3 }), noon, noon);
  writeFile(on('undated.jpg.xmp'), packet('xap:Rating="2"'));
  writeFile(on('MISC/AUTPRINT.MRK'), 'not a photo');
  await shoot('PRIVATE/M4ROOT/THMBNL/C0001T01.JPG', 5);
  await shoot('.Trashes/deleted.jpg', 4);
  const before = contentsOf(card);

  const { shots } = await survey();
  expect(shots.map(({ name, companions }) => [name, ...companions.sort()])).toEqual([
    ['A.JPG', 'DNG', 'WAV', 'XMP'],
    ['B.JPG', 'MOV'],
    ['undated.jpg', 'XMP'],
  ]);
  expect(statSync((await library.engine.picture('incoming', shots[0].key)).path).size).toBeGreaterThan(0);

  const answer = await run({ rename: 'Rome {n}', tags: ['Trips/Rome'], secondCopy: backup });
  const expected = {
    '2024/2024-06-01/Rome 1.DNG': before['DCIM/100/A.DNG'],
    '2024/2024-06-01/Rome 1.JPG': before['DCIM/100/A.JPG'],
    '2024/2024-06-01/Rome 1.WAV': before['DCIM/100/A.WAV'],
    '2024/2024-06-01/Rome 1.xmp': before['DCIM/100/A.xmp'],
    '2024/2024-06-02/Rome 2.JPG': before['DCIM/101/B.JPG'],
    '2024/2024-06-02/Rome 2_HEVC.MOV': before['DCIM/101/B_HEVC.MOV'],
    '2025/2025-01-05/Rome 3.jpg': before['undated.jpg'],
    '2025/2025-01-05/Rome 3.jpg.xmp': before['undated.jpg.xmp'],
  };
  expect(answer).toEqual({
    written: Object.keys(expected).map(library.at),
    imported: 3,
    videos: 0,
    skipped: 0,
    otherFiles: { count: 1, extensions: ['MRK'] },
    failures: [],
  });
  expect([contentsOf(library.photos), contentsOf(backup), contentsOf(card)]).toEqual([expected, expected, before]);

  // Known even before they are indexed, and tagged even after a restart.
  expect(await run()).toMatchObject({ written: [], skipped: 5 });
  await library.reopen();
  await library.index('classic');
  const listed = Object.values(await library.list({ lastImport: true }));
  expect(listed.map(({ name, rating, tags, takenAt }) => [name, rating, tags[0].path, takenAt.slice(0, 13)])).toEqual([
    ['Rome 3.jpg', 2, 'Trips/Rome', '2025-01-05T12'],
    ['Rome 2.JPG', 0, 'Trips/Rome', '2024-06-02T09'],
    ['Rome 1.JPG', 4, 'Trips/Rome', '2024-06-01T14'],
  ]);
  expect((await library.call('ingest.suggest', {})).choices).toMatchObject({ rename: 'Rome {n}', secondCopy: backup });
});

test('what is known goes by content, and by whether the library’s file is really there', async () => {
  const { library, on, shoot, run, survey } = withCard();
  for (const [seed, name] of ['kept', 'lost', 'trashed', 'new'].entries()) await shoot(`${name}.jpg`, seed);
  for (const name of ['kept', 'lost', 'trashed']) cpSync(on(`${name}.jpg`), library.at(`old ${name}.jpg`));
  cpSync(on('new.jpg'), on('twice/new.jpg'));
  await library.write('new.jpg', { seed: 9 });
  await library.index('classic');
  await library.call('files.trash', { ids: [await library.id('old trashed.jpg')] });
  rmSync(library.at('old lost.jpg'));

  const { shots, known } = await survey();
  expect([known, shots.map(({ name, history }) => [name, history])]).toEqual([
    2,
    [
      ['lost.jpg', undefined],
      ['trashed.jpg', 'trashed'],
      ['new.jpg', undefined],
    ],
  ]);
  expect(await run({ pattern: '{name}', only: [shots[0].key, shots[2].key] })).toMatchObject({
    imported: 2,
    skipped: 2,
  });
  await library.index('classic');
  expect(await library.names({ lastImport: true })).toEqual(['lost.jpg', 'new (2).jpg']);

  // A restore keeps Last import, an import of nothing leaves it, and the next replaces it.
  const [{ name }] = await library.call('backups.make', {});
  await library.call('backups.restore', { name });
  await run({ only: [] });
  expect(await library.call('ingest.last', {})).toEqual({ files: 2 });
  await run({ pattern: '{name}', tags: ['Back'] });
  await library.index('classic');
  expect([await library.names({ lastImport: true }), await library.names({ text: 'Back' })]).toEqual([
    ['trashed.jpg'],
    ['trashed.jpg'],
  ]);

  // With the library's drive away, they are left out unless they are asked for.
  renameSync(library.photos, join(library.base, 'unplugged'));
  const away = (await survey()).shots;
  expect(new Set(away.map(({ history }) => history))).toEqual(new Set(['offline']));
  const to = join(library.base, 'laptop');
  await library.index('classic');
  await expect(run()).rejects.toThrow(/is not connected/);
  expect(await run({ to })).toMatchObject({ imported: 0, skipped: 5 });
  expect(await run({ to, only: [away[0].key] })).toMatchObject({ imported: 1 });
});

test('a taken name gets one number for the whole shot, and a shot’s other half joins it', async () => {
  const { library, on, shoot, run, backup } = withCard();
  await shoot('100/A.JPG', 1);
  await shoot('101/A.JPG', 2);
  writeFile(on('101/A.xmp'), packet('xap:Rating="3"'));
  await shoot('B.JPG', 3);
  await shoot('C.JPG', 4);
  await shoot('D.JPG', 5);
  writeFile(library.at('day/b.xmp'), packet('xap:Rating="1"'));
  writeFile(library.at('day/C.CR2'), 'a stranger’s RAW');
  cpSync(on('D.JPG'), join(backup, 'day/D.JPG'));
  await run({ pattern: 'day', secondCopy: backup });
  const arrived = ['A (2).JPG', 'A (2).xmp', 'A.JPG', 'B (2).JPG', 'C (2).JPG', 'D.JPG'];
  expect(namesIn(library.at('day'))).toEqual([...arrived, 'C.CR2', 'b.xmp'].sort());
  expect(namesIn(join(backup, 'day'))).toEqual(arrived);

  // One lies beside its JPEG, and the other in a folder of RAWs. A JPEG inside serves to give it a date.
  writeFile(on('B.NEF'), 'the RAW of B');
  writeFile(on('RAW/D.NEF'), Buffer.concat([readFileSync(on('D.JPG')), Buffer.from('sensor data')]));
  const { written } = await run({ pattern: 'day' });
  expect(written).toEqual([library.at('day/B (2).NEF'), library.at('day/D.NEF')]);
});

test('nothing stays on the card unsaid, so that it is safe to format', async () => {
  const { library, card, on, shoot, run, survey } = withCard();
  await shoot('a.jpg', 1);
  for (const name of ['a.SRT', 'a.xmp']) writeFile(on(name), packet(''));
  await shoot('b.jpg', 2);
  const { shots } = await survey();
  appendFileSync(on('b.jpg'), 'changed since the preview');
  expect(await run({ pattern: '{name}', only: shots.map(({ key }) => key) })).toMatchObject({
    written: ['a.SRT', 'a.jpg', 'a.xmp'].map(library.at),
    failures: [{ path: card, reason: expect.stringMatching(/^1 photo that you chose has changed/) }],
  });

  // A memo that was spoken after the import, and a twin's own rating.
  writeFile(on('a.WAV'), 'a voice memo');
  for (const [folder, rating] of Object.entries({ '.': 1, twin: 5 })) {
    await shoot(`${folder}/b.jpg`, 2);
    writeFile(on(`${folder}/b.xmp`), packet(`xap:Rating="${rating}"`));
  }
  expect((await run({ pattern: '{name}' })).otherFiles).toEqual({ count: 2, extensions: ['WAV', 'XMP'] });

  await library.call('folders.add', { path: on('twin') });
  expect(await survey()).toMatchObject({ isWatched: true });
  expect((await run()).warning).toMatch(/only copy/);
});

test('a file of the same size is no proof, while the library has yet to read it again', async () => {
  const { library, on, shoot, run } = withCard();
  // A JPEG inside serves to give it a date.
  const raw = readFileSync(await shoot('a.dng', 1));
  for (const path of [on('a.dng'), library.at('a.dng')]) writeFile(path, Buffer.concat([raw, Buffer.from('1')]));
  await library.index('classic');
  expect(await run()).toMatchObject({ imported: 0, skipped: 1 });

  // What a scan records of a changed file before it is read.
  const { mtimeMs } = statSync(writeFile(library.at('a.dng'), Buffer.concat([raw, Buffer.from('2')])));
  const connection = new Sqlite(libraryPathsIn(library.libraryFolder).database);
  connection.prepare("UPDATE files SET state = 'unsure', hash = NULL, modified = ?").run(mtimeMs);
  connection.close();
  expect(await run()).toMatchObject({ imported: 1 });
});

test('two videos of one name are two shots, each under its own date', async () => {
  const { library, on, run } = withCard();
  await writeMovie(on('clip.mov'), { takenAt: '2024-06-01T14:03:00' });
  utimesSync(writeFile(on('clip.avi'), 'cut short'), new Date(2019, 0, 5), new Date(2019, 0, 5));
  expect(await run({ pattern: '{year}' })).toMatchObject({ imported: 2, videos: 2 });
  expect(namesIn(library.photos)).toEqual(['2019/clip.avi', '2024/clip.mov']);
});

test('bad choices are named in the preview, and refused before anything is written', async () => {
  const { library, card, on, shoot, run, survey } = withCard();
  await shoot('con.old.jpg', 1);
  await survey();
  const cases = [
    [{ pattern: '../{date}' }, 'pattern', /out of the folder/],
    [{ pattern: '{date}:x' }, 'pattern', /Windows forbids/],
    [{ pattern: '{camera}' }, 'pattern', /not a field/],
    [{ pattern: 'AppData' }, 'pattern', /does not look into/],
    [{ pattern: '{date}/{n}', rename: 'x' }, 'pattern', /names the files too/],
    [{ rename: 'a/b' }, 'rename', /out of the folder/],
    [{ rename: '{name} {n}' }, 'rename', /For “con.old.jpg”: Windows keeps/],
    [{ to: on('sorted') }, 'to', /in the source/],
    [{ to: library.base }, 'to', /holds the source/],
    [{ to: join(library.libraryFolder, 'x') }, 'to', /its own library/],
    [{ secondCopy: library.at('again') }, 'secondCopy', /show twice/],
    [{ secondCopy: on('again') }, 'secondCopy', /in the source/],
  ] as const;
  for (const [choice, field, problem] of cases) {
    const { problems } = await library.call('ingest.preview', { source: card, to: library.photos, ...choice });
    expect(problems[field]).toMatch(problem);
    await expect(run(choice)).rejects.toMatchObject({ code: 'invalid-input', message: problems[field] });
  }
  await expect(run({ tags: ['/'] })).rejects.toThrow(/needs a name/);
  await expect(run({ source: on('absent') })).rejects.toThrow(/does not exist/);
  expect([namesIn(card), namesIn(library.photos), await library.call('folders.list', {})]).toEqual([
    ['con.old.jpg'],
    [],
    [],
  ]);

  const { examples } = await library.call('ingest.preview', {
    source: card,
    to: library.photos,
    pattern: '{month}/{date} {time}',
  });
  expect(examples).toEqual(['06/2024-06-01 14-01-00.jpg']);
});

test.for(['pulled card', 'stop', 'pulled destination'])(
  'a %s half-way leaves whole files, and the next import goes on',
  async (mishap) => {
    const { library, card, shoot, run } = withCard();
    for (let seed = 1; seed <= 8; seed++) appendFileSync(await shoot(`${seed}.jpg`, seed), Buffer.alloc(seed));
    const all = Object.fromEntries(Object.entries(contentsOf(card)).map(([name, hash]) => [`trip/Day ${name}`, hash]));
    const choices = { pattern: 'trip', rename: 'Day {n}' };
    const away = join(library.base, 'away');
    const pulled = { 'pulled card': card, 'pulled destination': library.photos }[mishap];

    async function interrupt() {
      while (!readdirSync(library.photos, { recursive: true }).join().includes('.jpg')) await new Promise(setImmediate);
      if (pulled) renameSync(pulled, away);
      else for (const { id } of await library.call('tasks.list', {})) await library.call('tasks.cancel', { id });
    }
    void interrupt();
    const [first, second] = await Promise.allSettled([run(choices), run(choices)]).then((both) =>
      both.sort((a, b) => a.status.localeCompare(b.status)),
    );
    expect(second).toMatchObject({ reason: { message: expect.stringMatching(/^Another import is running/) } });
    expect(first).toMatchObject({
      value: pulled ? { interruption: expect.stringMatching(/has gone/) } : { cancelled: true },
    });
    if (pulled) renameSync(away, pulled);
    // Hidden files go with their drive, and the next import clears them away.
    const part = withoutHidden(contentsOf(library.photos));
    if (pulled !== library.photos) expect(contentsOf(library.photos)).toEqual(part);
    expect(all).toMatchObject(part);
    expect(Object.keys(part).length).toBeLessThan(8);

    expect(await run(choices)).toMatchObject({ skipped: Object.keys(part).length, failures: [] });
    expect(contentsOf(library.photos)).toEqual(all);
    expect(await library.call('ingest.last', {})).toEqual({ files: 8 });
  },
);

test('the command copies what is new, and the photos are in the library when it ends', async () => {
  const { library, card, shoot } = withCard();
  await shoot('a.jpg', 1);
  const args = ['--library', library.libraryFolder, 'ingest', card, '--to', library.at('new'), '--tag', 'Rome'];
  const first = await runCli([...args, '--json']);
  expect(JSON.parse(first.stdout)).toEqual({
    written: [library.at('new/2024/2024-06-01/a.jpg')],
    skipped: 0,
    failures: [],
  });
  expect(await library.names({ text: 'Rome' })).toEqual([join('new/2024/2024-06-01/a.jpg')]);

  // A script must not go on to format the card.
  await shoot('b.jpg', 2, '2025-01-01');
  writeFile(library.at('new/2025'), 'in the way of a folder');
  expect([first.code, await runCli(args)]).toMatchObject([
    0,
    {
      code: 1,
      stdout: expect.stringMatching(/b.jpg: .*\nImported 0 photos, and left out 1 file that the library has\n$/),
    },
  ]);
});

/** Starts an import of one long file into `trip`, and resolves while its hidden file is being filled. */
async function duringImport() {
  const { library, on, shoot, run } = withCard();
  await shoot('A.JPG', 1);
  truncateSync(on('A.JPG'), 20 << 20);
  mkdirSync(library.at('trip'), { recursive: true });
  let hasEnded = false;
  const running = run({ pattern: 'trip' }).finally(() => {
    hasEnded = true;
  });
  while (!hasEnded && readdirSync(library.at('trip')).length === 0) await turn();
  return { library, running };
}

test('no folder is renamed during an import, and what a killed one left is settled first', async () => {
  const { library, shoot, run } = withCard();
  await shoot('A.JPG', 1);
  await run({ pattern: 'trip' });
  const folder = await folderIn(library, 'trip');
  const rename = () => library.call('filing.renameFolder', { folder, name: 'Rome' });
  const lock = new ProcessLock(join(library.libraryFolder, 'importing.lock'));
  lock.tryToTake();
  await expect(rename().finally(() => lock.release())).rejects.toThrow(/not renamed. An import is running/);

  const copies = [
    { temporary: writeFile(temporaryPathIn(library.at('trip')), 'half'), path: library.at('trip/B.JPG') },
  ];
  const connection = new Sqlite(libraryPathsIn(library.libraryFolder).database);
  const details = JSON.stringify({ copies, isWhole: false });
  connection.prepare("INSERT INTO file_journal VALUES (NULL, 'ingest', ?, ?)").run(process.pid, details);
  connection.close();
  await rename();
  expect(namesIn(library.photos)).toEqual(['Rome/A.JPG']);
});

test.for(['trip', ''])('another program that renames “%s” during an import strands no hidden file', async (subpath) => {
  const { library, running } = await duringImport();
  const renamed = join(subpath ? library.photos : library.base, 'Rome');
  renameSync(subpath ? library.at(subpath) : library.photos, renamed);
  expect(await running).toMatchObject({ imported: 0, failures: [{}] });
  expect(namesIn(renamed)).toEqual([]);
});

test('nor does one that moves the folder deeper, or makes it anew', async () => {
  const { library, running } = await duringImport();
  mkdirSync(library.at('2024'));
  renameSync(library.at('trip'), library.at('2024/Rome'));
  mkdirSync(library.at('trip'));
  expect(await running).toMatchObject({ imported: 0, failures: [{}] });
  expect(namesIn(library.photos)).toEqual([]);
});
