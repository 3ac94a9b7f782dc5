import { appendFileSync, cpSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withVideo } from '../../../src/main/media/video/video.ts';
import { packet } from '../../media/packets.ts';
import { type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { googleStill, movieBox, movieBytes, samsungTrailer, writeMovie, writeStill } from '../../support/livePhotos.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';

const contentId = '0F0E0D0C-0B0A-4908-8706-050403020100';

async function writePair({ at }: TestLibrary, stem: string, { seed = 1, suffix = '' } = {}) {
  const shot = { seed, contentId: `${contentId}${seed}` };
  await Promise.all([writeStill(at(`${stem}.JPG`), shot), writeMovie(at(`${stem}${suffix}.MOV`), shot)]);
}

/** What is listed, each with the files behind it. */
async function listed(library: TestLibrary) {
  await library.index();
  const photos = Object.entries(await library.list());
  for (const [, { live, stack }] of photos) expect(live).toBe(stack.length > 0);
  return Object.fromEntries(photos.map(([name, { stack }]) => [name, stack.slice(1).map((path) => basename(path))]));
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? relative(folder, join(entry.parentPath, entry.name)) : []))
    .sort();

describe('Apple’s pairs', () => {
  test('are one photo, by identifier or else by name and clock, and part when a half goes', async () => {
    const library = temporaryLibrary();
    const { at } = library;
    await writeStill(at('a.JPG'), { contentId });
    await writeMovie(at('renamed.MOV'), { contentId, takenAt: '2020-01-01T00:00:00' });
    await writeStill(at('b.JPG'), { seed: 2 });
    await writeMovie(at('b_HEVC.MOV'), { seed: 2, contentId: `${contentId}b`, takenAt: '2024-06-01T14:02:57' });
    await writeStill(at('c.JPG'), { seed: 3 });
    await writeMovie(at('c.MOV'), { seed: 3, takenAt: '2024-06-01T14:03:04' });
    const pairs = { 'a.JPG': ['renamed.MOV'], 'b.JPG': ['b_HEVC.MOV'], 'c.JPG': [], 'c.MOV': [] };
    expect(await listed(library)).toEqual(pairs);
    expect(await library.names({ kind: 'video' })).toEqual(['c.MOV']);
    expect(await library.names({ text: 'renamed' })).toEqual([]);
    expect(await library.call('photos.rate', { ids: [await library.id('a.JPG')], rating: 4 })).toMatchObject({
      changed: 1,
    });
    expect(await library.names({ minRating: 4 })).toEqual(['a.JPG']);

    await library.call('backups.restore', { name: (await library.call('backups.make', {}))[0].name });
    expect(await listed(library)).toEqual(pairs);
    rmSync(at('a.JPG'));
    rmSync(at('b_HEVC.MOV'));
    expect(await listed(library)).toEqual({ 'renamed.MOV': [], 'b.JPG': [], 'c.JPG': [], 'c.MOV': [] });
    expect(await library.names({ minRating: 4 })).toEqual(['renamed.MOV']);
  });

  test('play their movie, which turns with the still', async () => {
    const library = temporaryLibrary();
    await writePair(library, 'a');
    await library.index();
    const id = await library.id('a.JPG');
    expect((await library.engine.picture('video', String(id))).path).toBe(library.at('a.MOV'));
    writeFile(library.at('a.JPG.xmp'), packet('tiff:Orientation="6"'));
    await library.index();
    const { path } = await library.engine.picture('segment', `${id}-0`);
    expect(await withVideo(path, {}, async ({ size }) => size)).toEqual({ width: 96, height: 160 });
  });

  test('are exported under one number, and trashed as one photo', async () => {
    const library = temporaryLibrary();
    await writePair(library, 'a', { suffix: '_HEVC' });
    await writePair(library, 'more/a', { seed: 2 });
    await library.index();
    const ids = [await library.id('a.JPG'), await library.id('more/a.JPG')];
    const folder = join(library.base, 'out');
    writeFile(join(folder, 'a_HEVC.MOV'), 'Another film');
    await library.call('files.export', { ids, folder });
    expect(filesIn(folder)).toEqual(['a (2).JPG', 'a (2)_HEVC.MOV', 'a.JPG', 'a.MOV', 'a_HEVC.MOV']);
    expect(readFileSync(join(folder, 'a (2).JPG'))).toEqual(readFileSync(library.at('a.JPG')));

    expect(await library.call('files.trashedWith', { ids: [ids[0]] })).toEqual({ raws: 0, videos: 1 });
    expect(await library.call('files.trash', { ids: [ids[0]] })).toEqual({ trashed: 1, failures: [] });
    expect(filesIn(library.trashFolder)).toEqual(['a.JPG', 'a_HEVC.MOV']);
    for (const name of filesIn(library.trashFolder)) renameSync(join(library.trashFolder, name), library.at(name));
    expect(await listed(library)).toEqual({ 'a.JPG': ['a_HEVC.MOV'], 'more/a.JPG': ['a.MOV'] });
  });

  test('are duplicates as a whole: a movie is spare only where the same one stays', async () => {
    const library = temporaryLibrary({ trash: async (path) => rmSync(path) });
    const { at } = library;
    await writePair(library, 'one/a');
    for (const copy of ['backup', 'trimmed copy', 'overwritten copy']) cpSync(at('one'), at(copy), { recursive: true });
    cpSync(at('one/a.JPG'), at('a.JPG'));
    await writeMovie(at('trimmed copy/a.MOV'), { contentId: `${contentId}1`, seconds: 0.2 });
    await library.index();
    const [one, backup, trimmed, overwritten, still] = await Promise.all(
      ['one/', 'backup/', 'trimmed copy/', 'overwritten copy/', ''].map((folder) => library.id(`${folder}a.JPG`)),
    );
    const { groups } = await library.call('duplicates.find', {});
    expect(groups).toMatchObject([{ kind: 'exact', best: one, spare: [backup, overwritten, still] }]);
    expect(await library.call('duplicates.prove', { ids: [still, one, trimmed] })).toMatchObject({
      best: one,
      reasons: { [trimmed]: 'motion' },
    });

    appendFileSync(at('overwritten copy/a.MOV'), 'More');
    const trash = [backup, trimmed, overwritten, still];
    const { trashed, failures } = await library.call('duplicates.resolveExact', { groups: [{ keep: one, trash }] });
    expect([trashed, failures.length]).toEqual([2, 2]);
    const left = ['one', 'overwritten copy', 'trimmed copy'].flatMap((folder) => [
      join(folder, 'a.JPG'),
      join(folder, 'a.MOV'),
    ]);
    expect(filesIn(library.photos)).toEqual(left);
  });
});

test('Motion Photos are live and play their own movie, unless an editor has cut it off', async () => {
  const library = temporaryLibrary();
  const movie = await movieBytes(join(library.base, 'movie.mp4'));
  const heic = readFileSync(join(import.meta.dirname, '../../media/heic/phone.heic'));
  const files = {
    'google-1.jpg': [await googleStill(movie.length, 1), movie],
    'google-2.jpg': [await googleStill(movie.length, 2), movie],
    'google.heic': [heic, movieBox(movie)],
    'samsung.jpg': [await drawScene().jpeg().toBuffer(), samsungTrailer(movie)],
    'stripped.jpg': [await googleStill(movie.length, 2)],
    'cut.jpg': [await googleStill(movie.length, 2), movie.subarray(0, -100)],
  };
  for (const [name, parts] of Object.entries(files)) writeFile(library.at(name), Buffer.concat(parts));
  await library.index();
  const live = Object.values(await library.list()).filter((photo) => photo.live);
  expect(live.map(({ name }) => name).sort()).toEqual(Object.keys(files).slice(0, 4).sort());
  for (const { id, kind, damaged } of live) {
    expect([kind, damaged]).toEqual(['photo', false]);
    expect(await library.call('videos.playback', { id })).toMatchObject({ duration: 0.4 });
    const { path } = await library.engine.picture('video', String(id));
    expect(readFileSync(path)).toEqual(movie);
    rmSync(path);
    expect(readFileSync((await library.engine.picture('video', String(id))).path)).toEqual(movie);
  }
});
