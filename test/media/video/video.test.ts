import { mkdtempSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, expect, test, vi } from 'vitest';
import type { Pixels } from '../../../src/main/compute/pixels.ts';
import { withPicture } from '../../../src/main/media/openPicture.ts';
import { withVideo } from '../../../src/main/media/video/video.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';
import { type Film, FRAME_RATE, numberOf, writeVideo } from '../../support/videos.ts';

const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
afterAll(() => rmSync(folder, { recursive: true }));
const make = (name: string, film?: Film) => writeVideo(join(folder, name), film);
const open = (path: string) => withPicture(path, async (picture, _, type) => ({ ...picture, type }));
const firstFrame = (path: string) => withVideo(path, {}, (video) => video.frameAt(0));

/** In levels, below the strip with the frame's number. */
function difference({ rgb }: Pixels, other: Uint8Array): number {
  const from = Math.floor(rgb.length / 6);
  return (
    rgb.subarray(from).reduce((sum, level, at) => sum + Math.abs(level - other[from + at]), 0) / (rgb.length - from)
  );
}

const colourOf = (rgb: Uint8Array) =>
  rgb.reduce((sum, level, at) => (at % 3 === 0 ? sum : sum + Math.abs(level - rgb[at - 1])), 0);

test.for([
  ['a.mp4', 'libx264', 'mp4'],
  ['b.mov', 'libx265', 'mov'],
  ['c.m4v', 'libsvtav1', 'mp4'],
  ['d.webm', 'libvpx-vp9', 'webm'],
  ['e.mkv', 'libx264', 'mkv'],
  ['f.avi', 'mjpeg', 'avi'],
  ['g.3gp', 'mpeg4', '3gp'],
  ['h.mts', 'libx264', 'mts'],
  ['i.mpg', 'mpeg2video', 'mpeg'],
  ['j.wmv', 'wmv2', 'wmv'],
])('%s in %s gives the frame of any time, and is known when cut', async ([name, codec, type]) => {
  const path = await make(name, { codec, seconds: 4, movflags: 'faststart' });
  const whole = await open(path);
  expect(whole).toMatchObject({ type, size: { width: 160, height: 96 }, damaged: false });
  expect(whole.metadata.video?.duration).toBeCloseTo(4, 0);
  await withVideo(path, {}, async (video) => {
    const showsItsNumber = async (number: number) =>
      void expect(numberOf(await video.frameAt((number + 0.5) / FRAME_RATE))).toBe(number);
    await fc.assert(fc.asyncProperty(fc.nat(99), showsItsNumber), { numRuns: 8, endOnFailure: true });
    expect(numberOf(await video.frameAt(60))).toBe(99);
    const key = await video.keyFrameAt(2.1);
    expect(numberOf(key)).toBe(Math.round(key.seconds * FRAME_RATE));
    expect(key.seconds).toBeLessThanOrEqual(2.1);
  });
  truncateSync(path, Math.floor(statSync(path).size * 0.8) | 1);
  expect((await open(path)).damaged).toBe(true);
});

test.for([
  [[0, 1, -1, 0], 90, false],
  [[-1, 0, 0, -1], 180, false],
  [[0, -1, 1, 0], 270, false],
  [[-1, 0, 0, 1], 0, true],
  [[0, 1, 1, 0], 270, true],
] as const)('the matrix %j is applied', async ([matrix, angle, mirrors]) => {
  const { rgb, ...size } = await firstFrame(await make('plain.mp4', { seconds: 0.1 }));
  const raw = { ...size, channels: 3 } as const;
  const expected = await sharp(rgb, { raw }).flop(mirrors).rotate(angle).raw().toBuffer();
  const frame = await firstFrame(await make('turned.mp4', { seconds: 0.1, matrix: [...matrix] }));
  expect(frame.width).toBe(angle % 180 ? 96 : 160);
  expect(difference(frame, expected)).toBeLessThan(1);
});

test.for(['smpte2084', 'arib-std-b67'] as const)(
  '10-bit HDR in %s is tone-mapped to what it was made from',
  async (hdr) => {
    const frame = await firstFrame(await make('hdr.mov', { codec: 'libx265', hdr, seconds: 0.1 }));
    const scene = await drawScene({ width: 160, height: 96 }).raw().toBuffer();
    // Highlights are compressed. Shown as it is stored, HDR would have about half the colour.
    expect(difference(frame, scene)).toBeLessThan(25);
    expect(colourOf(frame.rgb) / colourOf(scene)).toBeGreaterThan(0.65);
  },
);

test('the poster is not a black first frame, and a video that is all black still has one', async () => {
  const fading = await open(await make('fade.mp4', { seconds: 2, scene: (seconds) => (seconds < 0.5 ? null : 1) }));
  expect(fading.metadata.video?.posterAt).toBeGreaterThanOrEqual(0.5);
  expect((await open(await make('black.mp4', { scene: () => null }))).metadata.video?.posterAt).toBe(0);
});

test('a recording that states no length is measured', async () => {
  const path = await make('streamed.webm', { codec: 'libvpx-vp9', seconds: 3, isStreamed: true });
  expect(await open(path)).toMatchObject({ damaged: false, metadata: { video: { duration: 3 } } });
  expect(numberOf(await withVideo(path, {}, (video) => video.frameAt(2.5)))).toBe(62);
});

const UTC = { creation_time: '2024-07-01T22:30:00Z' };
test.for([
  [{ ...UTC, 'com.apple.quicktime.creationdate': '2024-07-02T01:29:58+0300' }, '2024-07-02T01:29:58', '+03:00'],
  [{ ...UTC, location: '+41.9028+012.4964/' }, '2024-07-02T00:30:00', '+02:00'],
  [{ ...UTC, 'com.samsung.android.utc_offset': '-0330' }, '2024-07-01T19:00:00', '-03:30'],
  [UTC, '2024-07-02T07:30:00', '+09:00'],
  [{ creation_time: '1970-01-01T00:00:05Z' }, null, null],
] as const)('the tags %j give a wall clock', async ([tags, takenAt, offset]) => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const { metadata } = await open(await make('dated.mov', { seconds: 0.1, tags })).finally(vi.unstubAllEnvs);
  expect(metadata).toMatchObject({ takenAt, offset });
});

test('a file that cannot be played says why', async () => {
  await expect(open(writeFile(join(folder, 'empty.mp4'), ''))).rejects.toThrow('The file is empty.');
  await expect(open(await make('sound.mp4', { codec: null, sound: 'aac' }))).rejects.toThrow('only audio');
  const bytes = readFileSync(await make('whole.mp4'));
  await expect(open(writeFile(join(folder, 'cut.mp4'), bytes.subarray(0, bytes.length / 2)))).rejects.toThrow(
    'cut short',
  );
});

test('a playlist is not followed', async () => {
  await make('listed.mts');
  const lists = [
    '#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nlisted.mts\n#EXT-X-ENDLIST\n',
    'ffconcat version 1.0\nfile listed.mts\n',
  ];
  for (const list of lists)
    await expect(open(writeFile(join(folder, 'list.mp4'), list))).rejects.toThrow('not a video');
});
