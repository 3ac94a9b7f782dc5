import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { withPicture } from '../../../src/main/media/openPicture.ts';
import { SAMPLE_RATE, Sound } from '../../../src/main/media/video/sound.ts';
import { withVideo } from '../../../src/main/media/video/video.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { numberOf, writeVideo } from '../../support/videos.ts';

const library = makeLibrary();
afterAll(() => library.dispose());
beforeAll(async () => {
  const tags = {
    'com.apple.quicktime.creationdate': '2024-07-02T01:29:58+0300',
    'com.apple.quicktime.location.ISO6709': '+41.9028+012.4964/',
    title: 'Fountain',
  };
  await writeVideo(library.at('a.mov'), { codec: 'libx265', sound: 'aac', seconds: 2, tags });
  await library.index();
});

test('a resized video has its frames, sound, date and title, and not its place', async () => {
  expect((await library.list())['a.mov'].gps).toEqual({ lat: 41.9028, lon: 12.4964 });
  const folder = join(library.base, 'out');
  const { written } = await library.call('files.export', { ids: [await library.id('a.mov')], folder, longSide: 101 });
  expect(written).toEqual([join(folder, 'a.mp4')]);
  expect(readFileSync(written[0]).includes('41.9028')).toBe(false);
  expect(await withPicture(written[0], async (picture) => picture)).toMatchObject({
    size: { width: 100, height: 60 },
    damaged: false,
    metadata: { gps: null, takenAt: '2024-07-02T01:29:58', offset: '+03:00', title: 'Fountain' },
  });
  await withVideo(written[0], {}, async (video) => {
    expect(video.facts).toMatchObject({ codec: 'h264', duration: expect.closeTo(2, 1) });
    for (const number of [0, 30, 49]) expect(numberOf(await video.frameAt((number + 0.5) / 25))).toBe(number);
    const sound = new Sound(video.file);
    await sound.open();
    const bytes = await sound.read(SAMPLE_RATE / 2, 1.5 * SAMPLE_RATE).finally(() => sound.close());
    for (const channel of [0, 1]) {
      const wave = new Int16Array(bytes.buffer).filter((_, at) => at % 2 === channel);
      const periods = wave.filter((sample, at) => sample >= 0 && wave[at - 1] < 0).length;
      expect(Math.abs(periods - 440)).toBeLessThanOrEqual(1);
    }
  });
});

test('the clipboard’s export of a video is its poster', async () => {
  const request = { ids: [await library.id('a.mov')], folder: join(library.base, 'poster'), longSide: 100 };
  const { written } = await library.call('files.export', { ...request, posters: true });
  expect(await sharp(written[0]).metadata()).toMatchObject({ format: 'jpeg', width: 100 });
});

test('a route in a data stream or a dashcam’s box is told of, and no new file has it', async () => {
  const own = temporaryLibrary();
  const film = readFileSync(await writeVideo(join(own.base, 'film.mp4'), { seconds: 0.2, sound: 'aac' }));
  const box = (type: string, body = 'GPS5 41.9028') =>
    Buffer.concat([Buffer.of(0, 0, 0, 8 + body.length), Buffer.from(type + body)]);
  /** The sound becomes a stream of data. */
  const withStream = (handler: string, tag: string) =>
    Buffer.from(
      film.toString('latin1').replace('soun', handler).replace('mp4a', tag).replace('esds', 'free'),
      'latin1',
    );
  const inMovieBox = Buffer.concat([film, box('gps ')]);
  const movieAt = film.lastIndexOf('moov') - 4;
  inMovieBox.writeUInt32BE(inMovieBox.length - movieAt, movieAt);
  const files = {
    'gopro.mp4': withStream('meta', 'gpmd'),
    'camm.mp4': withStream('camm', 'camm'),
    'novatek.mp4': inMovieBox,
    '70mai.mp4': Buffer.concat([film, box('GPS ')]),
    'iphone.mp4': withStream('meta', 'mebx'),
    'plain.mp4': film,
  };
  for (const [name, bytes] of Object.entries(files)) writeFile(own.at(name), bytes);
  await own.index('classic');
  const routesIn = async (...ids: number[]) => (await own.call('exports.summary', { ids })).originals.withRoute;
  const ids = await Promise.all(Object.keys(files).map(own.id));
  expect(await Promise.all(ids.map((id) => routesIn(id)))).toEqual([1, 1, 1, 1, 0, 0]);

  const { written } = await own.call('files.export', { ids: [ids[0], ids[2]], folder: own.at('out'), longSide: 50 });
  for (const path of written) expect(readFileSync(path, 'latin1')).not.toMatch(/gpmd|GPS5/);
  await own.index('classic');
  expect(await routesIn(await own.id('out/gopro.mp4'), await own.id('out/novatek.mp4'))).toBe(0);
});
