import { existsSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { answerFromSite } from '../../../src/main/hosts/common/site.ts';
import { SAMPLE_RATE, Sound } from '../../../src/main/media/video/sound.ts';
import { withVideo } from '../../../src/main/media/video/video.ts';
import { segmentsOf } from '../../../src/shared/segments.ts';
import { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { FRAME_RATE, numberOf, writeVideo } from '../../support/videos.ts';

const library = makeLibrary();
afterAll(() => library.dispose());
beforeAll(async () => {
  await writeVideo(library.at('a.mp4'), { sound: 'aac' });
  await writeVideo(library.at('b.mts'), { sound: 'ac3', seconds: 3 });
  await library.write('c.jpg');
  await library.index();
});

const get = (path: string, headers = {}) =>
  answerFromSite(new Request(`tessera://app/pictures/${path}`, { headers }), library.engine);

test('a video is served in ranges, and nothing else is served as a video', async () => {
  const [id, photo] = await Promise.all(['a.mp4', 'c.jpg'].map(library.id));
  expect(await library.call('videos.playback', { id })).toMatchObject({
    frameRate: FRAME_RATE,
    mimeType: expect.stringMatching(/^video\/mp4; codecs="avc1\.\w+, mp4a\.40\.2"$/),
  });
  const response = await get(`video/${id}`, { Range: 'bytes=100-299' });
  expect([response.status, response.headers.get('Content-Type')]).toEqual([206, 'video/mp4']);
  expect(Buffer.from(await response.arrayBuffer())).toEqual(readFileSync(library.at('a.mp4')).subarray(100, 300));
  for (const path of [`video/${photo}`, `segment/${photo}-0`, `segment/${id}-99`, `segment/${id}`])
    expect((await get(path)).status, path).toBe(404);
});

test('segments made in any order hold the right frames, their sound joins without a click, and they are kept', async () => {
  const id = await library.id('b.mts');
  const playback = await library.call('videos.playback', { id });
  expect(playback.mimeType).toBeNull();
  const { spanOf } = segmentsOf(playback);
  const sounds: Int16Array[] = [];
  for (const index of [5, 2, 3, 4]) {
    const { path } = await library.engine.picture('segment', `${id}-${index}`);
    const { first, end } = spanOf(index);
    await withVideo(path, {}, async (video) => {
      for (let number = first; number < end; number++)
        expect(numberOf(await video.frameAt((number - first + 0.5) / FRAME_RATE))).toBe(number);
      const sound = new Sound(video.file);
      await sound.open();
      const bytes = await sound.read(0, ((end - first) / FRAME_RATE) * SAMPLE_RATE).finally(() => sound.close());
      sounds[index] = new Int16Array(bytes.buffer).filter((_, at) => at % 2 === 0);
    });
  }
  const wave = sounds.flatMap((samples) => [...samples]);
  const peak = wave.reduce((most, sample) => Math.max(most, sample));
  const largestStep = wave.slice(1).reduce((most, sample, at) => Math.max(most, Math.abs(sample - wave[at])), 0);
  expect(peak).toBeGreaterThan(8000);
  // A tone of 440 Hz moves by 5.8% of its peak from one sample to the next.
  expect(largestStep / peak).toBeLessThan(0.07);

  const folder = join(library.libraryFolder, 'converted');
  const inodes = () => readdirSync(folder).map((name) => statSync(join(folder, name)).ino);
  const before = inodes();
  await library.engine.picture('segment', `${id}-3`);
  expect(inodes()).toEqual(before);
});

test('the cache is trimmed to its limit, the least recently used first', async () => {
  const folder = join(library.libraryFolder, 'converted');
  const old = writeFile(join(folder, 'old-0.mp4'), '');
  truncateSync(old, 2 ** 30);
  utimesSync(old, 1, 1);
  await library.reopen();
  const { path } = await library.engine.picture('segment', `${await library.id('a.mp4')}-0`);
  expect([old, path].map(existsSync)).toEqual([false, true]);
});
