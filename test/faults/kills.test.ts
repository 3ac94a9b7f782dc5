import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { seededRandom } from '../../src/shared/random.ts';
import { temporaryLibrary } from '../support/library.ts';
import { expectSound, FULL, runVictim, writeMany } from './support.ts';
import { SLOW_STEP } from './victim.ts';

const KILLS = FULL ? { index: 80, tag: 70, migrate: 50 } : { index: 4, tag: 3, migrate: 3 };
const options = { timeout: 900_000 };
const random = seededRandom(Number(process.env.TESSERA_TEST_SEED ?? 1));

test(`indexing resumes after each of ${KILLS.index} kills`, options, async () => {
  const library = temporaryLibrary();
  await library.engine.close();
  for (let kill = 0; kill < KILLS.index; kill++) {
    writeMany(library.photos, 60, kill * 60);
    await runVictim(['index', library.libraryFolder, library.photos], random() * 900);
    expectSound(library.libraryFolder);
  }
  await library.reopen();
  expect(await library.index()).toMatchObject({ photos: KILLS.index * 60, pending: 0, problems: 0 });
  expect(Object.values(await library.list()).filter(({ thumbnail }) => !existsSync(thumbnail))).toEqual([]);
});

test(`no acknowledged tag is lost, and none is half applied, in ${KILLS.tag} kills`, options, async () => {
  const library = temporaryLibrary();
  writeMany(library.photos, 20);
  await library.index();
  for (let kill = 0; kill < KILLS.tag; kill++) {
    let acknowledged: string[] = [];
    await library.reopen(async () => {
      acknowledged = await runVictim(['tag', library.libraryFolder, `run ${kill}`], 10 + random() * 80);
      expectSound(library.libraryFolder);
    });
    const stored = (await library.call('tags.list', {})).find(({ name }) => name === `run ${kill}`)?.children ?? [];
    expect(stored.map(({ path }) => path)).toEqual(expect.arrayContaining(acknowledged));
    expect(stored.filter(({ photos }) => photos !== 20)).toEqual([]);
  }
});

test(`a migration finishes with nothing lost after each of ${KILLS.migrate} kills`, options, async () => {
  const library = temporaryLibrary();
  writeMany(library.photos, 20);
  await library.index();
  await library.call('tags.add', { ids: (await library.call('photos.layout', {})).ids, tag: 'Precious' });
  await library.engine.close();

  const copy = join(library.base, 'copy');
  for (let kill = 0; kill < KILLS.migrate; kill++) {
    cpSync(library.libraryFolder, copy, { recursive: true });
    await runVictim(['migrate', copy], random() * 120);
    expectSound(copy);
    const db = openDatabase(libraryPathsIn(copy), [...migrations, ...Array(8).fill(SLOW_STEP)]);
    expect(db.count('SELECT count(*) FROM photo_tags')).toBe(20);
    db.connection.close();
    rmSync(copy, { recursive: true });
  }
});

test.for(['a.jpg', 'marks.json'])(
  'a kill during the export of %s leaves no part of it under that name',
  async (name) => {
    const library = temporaryLibrary();
    appendFileSync(await library.write('a.jpg'), Buffer.alloc(30e6));
    await library.index('classic');
    const ids = [await library.id('a.jpg')];
    const folder = join(library.base, 'out');
    const path = join(folder, name);
    mkdirSync(folder);

    await runVictim(['export', library.libraryFolder, folder, name]);
    // The kill can also come too late to stop it.
    const survivor = existsSync(path) ? readFileSync(path) : undefined;
    rmSync(path, { force: true });
    if (name === 'a.jpg') await library.call('files.export', { ids, folder });
    else await library.call('data.export', { path });
    expect(readdirSync(folder)).toEqual([name]);
    expect([undefined, readFileSync(path).length]).toContain(survivor?.length);
  },
);

test('a launch removes the hidden file that a killed export was filling, once its drive is there', async () => {
  const library = temporaryLibrary();
  appendFileSync(await library.write('a.jpg'), Buffer.alloc(30e6));
  await library.index('classic');
  const folder = join(library.base, 'out');
  mkdirSync(folder);
  const away = join(library.base, 'away');
  await library.reopen(async () => {
    await runVictim(['export', library.libraryFolder, folder, 'a.jpg']);
    renameSync(folder, away);
  });
  await library.reopen(async () => renameSync(away, folder));
  expect(readdirSync(folder).filter((name) => name !== 'a.jpg')).toEqual([]);
});

test.for([
  ['before', 1],
  ['after', 2],
] as const)('a trashing that is killed %s a move is settled by the next launch', async ([moment, moved]) => {
  const library = temporaryLibrary();
  for (const seed of [1, 2, 3]) await library.write(`${seed}.jpg`, { seed });
  await library.index('classic');
  await library.call('tags.add', { ids: (await library.call('photos.layout', {})).ids, tag: 'Precious' });
  await library.reopen(() => runVictim(['trash', library.libraryFolder, library.trashFolder, moment]));
  expectSound(library.libraryFolder);

  const left = readdirSync(library.photos).sort();
  expect([left.length, await library.names()]).toEqual([3 - moved, left]);
  expect(await library.call('status', {})).toMatchObject({ trashed: moved, missing: 0 });
  // Those that stayed do not count as trashed when they go in another way.
  for (const name of left) renameSync(library.at(name), join(library.trashFolder, name));
  expect(await library.index('classic')).toMatchObject({ trashed: moved, missing: 3 - moved });
  cpSync(library.trashFolder, library.photos, { recursive: true });
  await library.index('classic');
  expect(await library.names({ text: 'Precious' })).toHaveLength(3);
});
