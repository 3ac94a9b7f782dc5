import { copyFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chooseMoments } from '../../../src/main/modules/moments/algorithm/shots.ts';
import type { Results } from '../../../src/shared/contract/query.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { numberOf, writeVideo } from '../../support/videos.ts';

const SIZE = { width: 320, height: 192 };
const library = makeLibrary();
afterAll(() => library.dispose());

/** Black for a second, and then four scenes of two seconds each. */
const film = (first: number) => ({
  ...SIZE,
  seconds: 9,
  scene: (at: number) => (at < 1 ? null : first + ((at - 1) >> 1)),
});

beforeAll(async () => {
  await writeVideo(library.at('film.mp4'), film(100));
  for (let seed = 0; seed < 12; seed++) await library.write(`${seed}.jpg`, { seed, ...SIZE });
  await library.index();
});

async function frameAt(seconds: number, name = 'film.mp4') {
  return (await library.call('frames.import', { id: await library.id(name), seconds })).source;
}

const similarTo = (source, more = {}) => library.call('search.examples', { query: { like: [{ source }] }, ...more });

async function expectThirdScene({ matches }: Results, name = 'film.mp4') {
  const id = await library.id(name);
  expect(matches[0]).toMatchObject({ id, at: expect.toSatisfy((at) => at >= 5 && at < 7) });
  expect(matches.filter((match) => match.id === id)).toHaveLength(1);
}

test('a frame from the middle of a film finds that moment, in every kind of search', async () => {
  const source = await frameAt(6.4);
  const answer = await similarTo(source);
  await expectThirdScene(answer);
  expect(answer.matches).toHaveLength(13);
  await expectThirdScene(await library.call('search.layout', { query: { source } }));
  const region = { rect: [0.2, 0.3, 0.5, 0.6] as [number, number, number, number] };
  await expectThirdScene(await library.call('search.pattern', { query: { source, region } }));
  const unlike = [{ outsideId: answer.matches[0].frameId!, ...region }];
  const judged = await library.call('search.pattern', { query: { source, region, unlike } });
  expect(judged.matches.map(({ frameId }) => frameId)).not.toContain(unlike[0].outsideId);
  const rect = [0, 0.2, 1, 0.8] as [number, number, number, number];
  await expectThirdScene(await library.call('search.canvas', { query: { parts: [{ source, rect, at: rect }] } }));
  await expectThirdScene(await similarTo({ outsideId: answer.matches[0].frameId }, { top: 1 }));

  const { path } = await library.engine.picture('example', answer.matches[0].frameId!);
  const crop = join(library.base, 'crop.png');
  await sharp(path).extract({ left: 60, top: 40, width: 200, height: 130 }).toFile(crop);
  const picture = await library.call('pictures.import', { file: { path: crop } });
  await expectThirdScene(await library.call('search.subimage', { query: { source: picture.source } }));
});

test('colours find a film once, at the moment that has them', async () => {
  const { path } = await library.engine.picture('example', (await similarTo(await frameAt(6.4))).matches[0].frameId!);
  const miniature = await sharp(path)
    .extract({ left: 0, top: 32, width: 320, height: 160 })
    .resize(2, 2, { kernel: 'nearest', fit: 'fill' })
    .raw()
    .toBuffer();
  const colours = [0, 3, 6, 9].map((at) => ({ colour: `#${miniature.toString('hex', at, at + 3)}` }));
  await expectThirdScene(await library.call('search.colour', { query: { colours }, filter: { kind: 'video' } }));
});

test('a saved search takes its moment along to a library without the video', async () => {
  const source = { outsideId: (await similarTo(await frameAt(6.4))).matches[0].frameId! };
  const query = { like: [{ source }] };
  await library.call('searches.save', { name: 'Scene', search: { kind: 'examples', query } });
  const path = join(library.base, 'marks.json');
  await library.call('data.export', { path });
  const other = temporaryLibrary();
  for (const seed of [102, 1]) await other.write(`${seed}.jpg`, { seed, ...SIZE });
  await other.index();
  await other.call('data.import', { path });
  expect((await other.call('search.examples', { query })).matches[0].id).toBe(await other.id('102.jpg'));
});

test('a filter, and being the example, leave out all of a video’s moments', async () => {
  const id = await library.id('film.mp4');
  const idsOf = async (answer: Promise<Results>) => (await answer).matches.map((match) => match.id);
  expect(await idsOf(similarTo(await frameAt(6), { filter: { kind: 'video' } }))).toEqual([id]);
  const photos = (await library.call('photos.layout', { filter: { kind: 'photo' } })).ids.sort();
  expect((await idsOf(similarTo(await frameAt(6), { filter: { kind: 'photo' } }))).sort()).toEqual(photos);
  expect((await idsOf(similarTo({ photoId: id }))).sort()).toEqual(photos);
});

test('moments follow a move, a restore and a drive that is away, and outlast their thumbnails', async () => {
  const source = await frameAt(6.4);
  const [backup] = await library.call('backups.make', {});
  renameSync(library.at('film.mp4'), library.at('moved.mp4'));
  await library.index();
  await expectThirdScene(await similarTo(source), 'moved.mp4');

  renameSync(library.photos, join(library.base, 'away'));
  await library.call('backups.restore', { name: backup.name });
  await library.index();
  await expectThirdScene(await similarTo(source));
  renameSync(join(library.base, 'away'), library.photos);
  renameSync(library.at('moved.mp4'), library.at('film.mp4'));

  await library.reopen(() => {
    for (const name of readdirSync(library.libraryFolder).filter((name) => /^(derived|thumbnails)/.test(name)))
      rmSync(join(library.libraryFolder, name), { recursive: true });
  });
  await library.index();
  await expectThirdScene(await similarTo(source));
});

test('a frame is saved beside its video, overwrites nothing, and is no duplicate of it', async () => {
  const id = await library.id('film.mp4');
  const save = async () => library.at((await library.call('frames.save', { id, seconds: 6.4 })).name);
  const gps = { lat: 41.5, lon: 12.25 };
  await library.call('photos.correct', { ids: [id], gps });
  const paths = [await save(), await save()];
  expect(paths).toEqual([library.at('film 0m06s.jpg'), library.at('film 0m06s (2).jpg')]);
  expect(numberOf({ ...SIZE, rgb: await sharp(paths[0]).raw().toBuffer() })).toBe(160);
  rmSync(paths[1]);
  expect(await library.index()).toMatchObject({ photos: 14 });
  expect((await library.list())['film 0m06s.jpg'].gps).toEqual(gps);
  expect((await library.call('duplicates.find', {})).groups).toEqual([]);
  rmSync(paths[0]);
});

test('a video that is replaced or deleted takes its moments with it', async () => {
  const source = await frameAt(6.4);
  copyFileSync(await writeVideo(join(library.base, 'other.mp4'), film(200)), library.at('film.mp4'));
  await library.index();
  await expectThirdScene(await similarTo(await frameAt(6.4)));
  expect((await library.call('search.subimage', { query: { source } })).good).toBe(0);
  rmSync(library.at('film.mp4'));
  await library.index();
  expect((await similarTo(source)).matches.map(({ at }) => at)).toEqual(Array(12).fill(undefined));
});

test('any frames give a bounded number of moments, and each scene one while there is room', async () => {
  const miniatureOf = (scene: number) =>
    Uint8Array.from({ length: 12 }, (_, at) => ((scene >> (at >> 1)) & 1) * 200 + at * 4);
  const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 62 }), fc.integer({ min: 1, max: 5 })), { minLength: 1 });
  await fc.assert(
    fc.property(runs, fc.integer({ min: 1, max: 12 }), (lengths, max) => {
      const scenes: number[] = lengths.flatMap(([scene, length]) => Array(length).fill(scene));
      const chosen = chooseMoments(scenes.map(miniatureOf), max).map((frame) => scenes[frame]);
      const shots = scenes.filter((scene, at) => scene !== scenes[at - 1]);
      if (shots.length <= max) expect(chosen).toEqual(shots);
      expect(chosen.length).toSatisfy((length) => length >= 1 && length <= max);
    }),
  );
});
