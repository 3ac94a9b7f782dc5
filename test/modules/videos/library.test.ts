import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { LARGE_FILE_BYTES } from '../../../src/shared/limits.ts';
import { unpackRelease } from '../../library/release.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { writeVideo } from '../../support/videos.ts';

const RATED = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="4"/></rdf:RDF></x:xmpmeta>`;

test('identical videos that are resolved count as videos', async () => {
  const library = temporaryLibrary();
  await writeVideo(library.at('a.mp4'));
  await library.write('p.jpg');
  for (const name of ['b.mp4', 'c.mp4']) copyFileSync(library.at('a.mp4'), library.at(name));
  copyFileSync(library.at('p.jpg'), library.at('q.jpg'));
  await library.index();
  const [a, b, c, p, q] = await Promise.all(['a.mp4', 'b.mp4', 'c.mp4', 'p.jpg', 'q.jpg'].map(library.id));
  expect(await library.call('duplicates.resolve', { keep: a, trash: [b] })).toMatchObject({ trashed: 1, videos: 1 });
  const groups = [
    { keep: a, trash: [c] },
    { keep: p, trash: [q] },
  ];
  expect(await library.call('duplicates.resolveExact', { groups })).toMatchObject({ trashed: 2, videos: 1 });
});

test('videos are items: listed, marked, followed, exported whole, and duplicates only when identical', async () => {
  const library = temporaryLibrary();
  await writeVideo(library.at('a.mp4'), { seconds: 2 });
  // The same poster as the first video's, and as the photo.
  await writeVideo(library.at('b.mov'));
  writeFile(library.at('b.mov.xmp'), RATED);
  writeFile(library.at('c.png'), await drawScene({ width: 160, height: 96 }).png().toBuffer());
  copyFileSync(library.at('a.mp4'), library.at('copy.mp4'));
  await writeVideo(library.at('sound.mp4'), { codec: null, sound: 'aac' });
  const cut = await writeVideo(library.at('cut.mkv'), { seconds: 3 });
  truncateSync(cut, statSync(cut).size - 2000);
  await library.index();

  expect(await library.list()).toMatchObject({
    'a.mp4': { kind: 'video', type: 'mp4', duration: 2, width: 160, height: 96 },
    'b.mov': { duration: 1, rating: 4 },
    'c.png': { kind: 'photo', duration: null },
  });
  expect(await library.names({ kind: 'photo' })).toEqual(['c.png']);
  expect(await library.names({ kind: 'video' })).toEqual(['a.mp4', 'b.mov', 'copy.mp4', 'cut.mkv']);
  expect((await library.call('problems.list', {})).map(({ path, reason }) => [basename(path), reason])).toEqual([
    ['cut.mkv', 'The video is cut short, and plays as far as it goes.'],
    ['sound.mp4', 'The file holds only audio, and no picture.'],
  ]);

  const [a, b, copy] = await Promise.all(['a.mp4', 'b.mov', 'copy.mp4'].map(library.id));
  const { groups } = await library.call('duplicates.find', {});
  expect(groups.map(({ kind, ids }) => [kind, new Set(ids)])).toEqual([['exact', new Set([a, copy])]]);
  expect(await library.call('duplicates.resolve', { keep: a, trash: [b] })).toMatchObject({ trashed: 0 });

  const folder = join(library.base, 'out');
  const { written } = await library.call('files.export', { ids: [a], folder });
  expect(written).toEqual([join(folder, 'a.mp4')]);
  expect(readFileSync(written[0])).toEqual(readFileSync(library.at('a.mp4')));

  mkdirSync(library.at('moved'));
  renameSync(library.at('b.mov'), library.at('moved/d.mov'));
  await library.index();
  expect((await library.list())['moved/d.mov']).toMatchObject({ id: b, rating: 4 });
});

test('a large video keeps its id when renamed, and another of its size is not taken for it', async () => {
  const library = temporaryLibrary();
  const path = await writeVideo(library.at('large.mkv'));
  truncateSync(path, LARGE_FILE_BYTES + 1);
  await library.write('photo.jpg');
  await library.index();
  const { id, hash } = (await library.list())['large.mkv'];
  renameSync(path, library.at('renamed.mkv'));
  truncateSync(await writeVideo(library.at('other.mkv'), { scene: () => 2 }), LARGE_FILE_BYTES + 1);
  await library.index();
  const photos = await library.list();
  expect(photos['renamed.mkv']).toMatchObject({ id, hash });
  expect(photos['other.mkv'].hash).not.toBe(hash);
});

test('without FFmpeg, photos are indexed, videos say why they are not, and come in once it loads', async () => {
  const library = temporaryLibrary();
  await writeVideo(library.at('a.mp4'));
  await library.write('b.jpg');
  const hook = `import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => next(name.replace('node-av', 'not-installed'), context) });`;
  vi.stubEnv('NODE_OPTIONS', `--import=data:text/javascript,${encodeURIComponent(hook)}`);
  await library.index().finally(vi.unstubAllEnvs);
  expect(await library.names()).toEqual(['b.jpg']);
  expect(await library.call('problems.list', {})).toMatchObject([
    { reason: expect.stringMatching(/^FFmpeg.*does not load/) },
  ]);
  await library.reopen();
  await library.index();
  expect(await library.names()).toEqual(['a.mp4', 'b.jpg']);
});

test('a library of 0.1.0 picks up the videos in its folders', async () => {
  const library = temporaryLibrary();
  await library.reopen(async () => {
    unpackRelease(library.base);
    await writeVideo(library.at('trip/clip.mov'));
  });
  await library.index();
  expect(await library.names({ kind: 'video' })).toEqual(['trip/clip.mov']);
});

const samples = join(process.env.TESSERA_PHOTOS ?? '', 'videos');

test.skipIf(!process.env.TESSERA_PHOTOS || !existsSync(samples))('the sample videos are read as expected', async () => {
  const library = temporaryLibrary();
  await library.call('folders.add', { path: samples });
  await library.call('index.run', {});
  expect(await library.call('problems.list', {})).toEqual([]);
  const expected = JSON.parse(readFileSync(join(samples, 'expected.json'), 'utf8'));
  for (const [name, { duration, gps, ...exact }] of Object.entries<Record<string, never>>(expected)) {
    const [id] = await library.call('photos.find', { paths: [join(samples, name)] });
    const [item] = await library.call('photos.details', { ids: [id ?? 0] });
    expect(item, name).toMatchObject({ live: false, ...(exact as object), ...(gps ? { gps } : {}) });
    if (duration) expect(item.duration, name).toBeCloseTo(duration, 1);
  }
});
