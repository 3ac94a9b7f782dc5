import { copyFileSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { setUpFiles } from '../../media/card.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { writeBurst, writeFrame } from '../../support/bursts.ts';
import { makeLibrary, type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

const { exiftool } = setUpFiles();
const library = makeLibrary();
afterAll(() => library.dispose());

/** Each stack by its frames' names, the cover first. */
async function stacksIn(library: TestLibrary) {
  const names = new Map(Object.values(await library.list()).map(({ id, name }) => [id, name.replace('.jpg', '')]));
  const named = (ids: number[]) => ids.flatMap((id) => names.get(id) ?? []).join(' ');
  const stacks = (await library.call('stacks.list', {})).map(({ kind, ids, wanted }) =>
    [`${kind}: ${named(ids)}`, ...(wanted.length > 0 ? [named(wanted)] : [])].join(', wanted: '),
  );
  return stacks.sort();
}

/** Those whose frames' names begin with this letter. */
const stacksOf = async (letter: string) =>
  (await stacksIn(library)).filter((stack) => stack.includes(`: ${letter}`) && !stack.startsWith('manual'));

describe('in a day’s shooting', () => {
  const ids = (names: string) => Promise.all(names.split(' ').map((name) => library.id(`${name}.jpg`)));
  const FOUND = ['bracket: h2 h1 h3', 'burst: b3 b2 b4 b1'];
  const undo = () => library.call('history.undo', {});

  beforeAll(async () => {
    await writeBurst(library.at('b'), [3, 1, 0, 2]);
    copyFileSync(library.at('b2.jpg'), library.at('b2 copy.jpg'));
    await writeFrame(library.at('later.jpg'), { seconds: 5 });
    await writeFrame(library.at('second camera.jpg'), { seconds: 0.25, camera: 'Z 6' });
    for (const [index, stops] of [-2, 0, 2].entries())
      await writeFrame(library.at(`h${index + 1}.jpg`), { seed: 2, seconds: 60 + 1.5 * index, stops });
    for (const seed of [3, 4, 5]) await writeFrame(library.at(`unlike${seed}.jpg`), { seed, seconds: 120 + seed / 10 });
    await library.index();
  });

  test('a burst stacks behind its sharpest frame, and a bracket behind its middle exposure', async () => {
    expect(await stacksIn(library)).toEqual(FOUND);
    expect(await library.names()).toHaveLength(13);
  });

  test('a mark goes to no other frame; a rejected cover gives way, and marked frames stay on show', async () => {
    await library.call('photos.flag', { ids: await ids('b3'), flag: 'rejected' });
    expect(await library.names({ rejected: true })).toEqual(['b3.jpg']);
    expect((await stacksIn(library))[1]).toBe('burst: b2 b4 b1 b3');
    await library.call('photos.rate', { ids: await ids('b1'), rating: 2 });
    await library.call('photos.correct', { ids: await ids('b4'), label: 'Red' });
    expect((await stacksIn(library))[1]).toMatch(/^burst: b1 b4 b2 b3, wanted: (b1 b4|b4 b1)$/);
    for (let step = 0; step < 3; step++) await undo();
    expect(await stacksIn(library)).toEqual(FOUND);
  });

  test('picking one frame rejects the rest in one step, except those that are wanted', async () => {
    await library.call('photos.favourite', { ids: await ids('b1'), favourite: true });
    const change = await library.call('photos.pickOnly', { ids: await ids('b2'), among: await ids('b1 b2 b3 b4') });
    expect(change.label).toBe('Kept 1 photo and rejected 2');
    expect(await library.names({ picked: true })).toEqual(['b2.jpg']);
    expect(await library.names({ rejected: true })).toEqual(['b3.jpg', 'b4.jpg']);
    await undo();
    expect(await library.names({ picked: false, rejected: false })).toHaveLength(13);
    await undo();
  });

  test('what makes no stack is refused', async () => {
    const [later] = await ids('later');
    await expect(library.call('stacks.make', { ids: [later, later, 9999] })).rejects.toThrow('at least two');
    await expect(library.call('stacks.setCover', { id: later })).rejects.toThrow('in no stack');
    expect((await library.call('stacks.leave', { ids: [later] })).changed).toBe(0);
  });

  test('stacks made and undone by hand hold through undo, a restore and a JSON export', async () => {
    const [b4] = await ids('b4');
    await library.call('stacks.leave', { ids: await ids('h1 h2 h3') });
    await library.call('stacks.make', { ids: await ids('b1 later unlike3'), coverId: (await ids('unlike3'))[0] });
    await library.call('stacks.setCover', { id: b4 });
    const byHand = ['burst: b4 b3 b2', 'manual: unlike3 b1 later'];
    expect(await stacksIn(library)).toEqual(byHand);

    const [backup] = await library.call('backups.make', {});
    const path = join(library.base, 'data.json');
    await library.call('data.export', { path });
    for (let step = 0; step < 3; step++) await undo();
    expect(await stacksIn(library)).toEqual(FOUND);

    await library.call('backups.restore', { name: backup.name });
    await library.index();
    expect(await stacksIn(library)).toEqual(byHand);

    const other = temporaryLibrary();
    await other.call('folders.add', { path: library.photos });
    await other.index();
    for (let time = 0; time < 2; time++) await other.call('data.import', { path });
    expect(await stacksIn(other)).toEqual(byHand);
  });
});

test('a burst survives the loss of its middle, and follows a move', async () => {
  for (const [index, blur] of [2, 1, undefined, 3].entries())
    await writeFrame(library.at(`f${index}.jpg`), { seconds: 300 + 0.9 * index, blur });
  await library.index();
  await library.call('files.trash', { ids: [await library.id('f2.jpg')] });
  await writeFrame(library.at('same day.jpg'), { seconds: 600 });
  await library.index();
  expect(await stacksOf('f')).toEqual(['burst: f1 f0 f3']);

  renameSync(join(library.trashFolder, 'f2.jpg'), library.at('f2.jpg'));
  await library.index();
  expect(await stacksOf('f')).toEqual(['burst: f2 f1 f0 f3']);

  mkdirSync(library.at('best'));
  renameSync(library.at('f0.jpg'), library.at('best/f0.jpg'));
  await library.index();
  expect(await stacksOf('f')).toEqual(['burst: f2 f1 f3']);
});

test('each frame keeps its RAW, and RAWs that are shown apart form a burst with the same cover', async () => {
  await writeBurst(library.at('r'), [2, 0, 1], { seconds: 900 });
  const raw = await rawFile({ previews: [900] });
  for (const number of [1, 2, 3]) {
    const time = ['-DateTimeOriginal=2024:06:01 12:15:00', `-SubSecTimeOriginal=${number}`];
    await exiftool.write(
      writeFile(library.at(`r${number}.dng`), raw),
      {},
      { writeArgs: [...time, '-overwrite_original'] },
    );
  }
  await library.index();
  expect(await stacksOf('r')).toEqual(['burst: r2 r3 r1']);

  await library.call('photos.flag', { ids: [await library.id('r1.jpg')], flag: 'rejected' });
  await library.call('settings.set', { pairRawWithJpeg: false });
  expect(await library.names({ rejected: true })).toEqual(['r1.dng', 'r1.jpg']);
  expect(await stacksOf('r')).toEqual(['burst: r2 r3 r1', 'burst: r2.dng r3.dng r1.dng']);
});

test('bursts are found where the miniatures have yet to be made again, as after an upgrade', async () => {
  await writeBurst(library.at('u'), [2, 0, 1], { seconds: 1200 });
  await library.index();
  await library.reopen(() => {
    const db = new Sqlite(join(library.libraryFolder, 'library.sqlite'));
    db.prepare('ATTACH ? AS derived').run(join(library.libraryFolder, 'derived.sqlite'));
    const miniatures = db
      .prepare("SELECT name FROM derived.sqlite_schema WHERE name GLOB 'copy_miniature_v*'")
      .pluck()
      .get();
    db.exec(`DELETE FROM ${miniatures}; DELETE FROM burst_frames; INSERT INTO stale_burst_days VALUES ('2024-06-01')`);
    db.close();
  });
  await library.index();
  expect(await stacksOf('u')).toEqual(['burst: u2 u3 u1']);
});
