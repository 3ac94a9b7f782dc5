// Converts one segment to H.264 and FLAC. FLAC has no lead-in, so segments that were made apart join without a click.
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Frame } from 'node-av/lib';
import { segmentsOf } from '../../../shared/segments.ts';
import { renameWithRetriesSync } from '../../disk/rename.ts';
import { temporaryPathIn } from '../../disk/temporaryFiles.ts';
import { areaOf, type Size } from '../size.ts';
import { SAMPLE_RATE, Sound } from './sound.ts';
import { openVideo, type Video } from './video.ts';
import { type Track, writeVideo } from './writer.ts';

export interface SegmentRequest {
  path: string;
  /** Names the file's content. */
  key: string;
  orientation: number | null;
  index: number;
  outputPath: string;
}

interface Source {
  video: Video;
  sound: Sound;
}

const MAX_PIXELS = 1920 * 1080;
const FLAC_BLOCK = 4096;
/** Long enough for the player to ask for the next segment. Windows cannot move a file while it is open. */
const KEEP_OPEN_MS = 3000;

/** Going on from the last segment spares decoding again from a key frame. */
const kept = new Map<string, { source: Source; timer: NodeJS.Timeout }>();

const close = ({ video, sound }: Source) => Promise.all([video.close(), sound.close()]);

function takeKept(key: string): Source | undefined {
  const { source, timer } = kept.get(key) ?? {};
  kept.delete(key);
  clearTimeout(timer);
  return source;
}

function keep(key: string, source: Source): void {
  const release = () => {
    const earlier = takeKept(key);
    if (earlier) void close(earlier);
  };
  release();
  kept.set(key, { source, timer: setTimeout(release, KEEP_OPEN_MS).unref() });
}

async function openSource({ path, orientation }: SegmentRequest): Promise<Source> {
  const video = await openVideo(path, { orientation, threads: 0 });
  const source = { video, sound: new Sound(video.file) };
  await source.sound.open().catch(async (error) => {
    await close(source);
    throw error;
  });
  return source;
}

function outputSizeOf(size: Size): Size {
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / areaOf(size)));
  const even = (side: number) => 2 * Math.max(1, Math.round((side * scale) / 2));
  return { width: even(size.width), height: even(size.height) };
}

async function write({ video, sound }: Source, index: number, path: string): Promise<void> {
  const { av } = video.file;
  const { frameRate, spanOf } = segmentsOf(video.facts);
  const { first, end } = spanOf(index);
  const size = outputSizeOf(video.size);
  const audio = { sampleRate: SAMPLE_RATE, channelLayout: av.AV_CHANNEL_LAYOUT_STEREO };
  const colour = { colorspace: 'bt709', color_primaries: 'bt709', color_trc: 'bt709', color_range: 'tv' };
  const tracks: Track[] = [
    {
      codec: 'libx264',
      settings: {
        ...size,
        pixelFormat: av.AV_PIX_FMT_YUV420P,
        timeBase: new av.Rational(1000, Math.round(frameRate * 1000)),
        threadCount: 0,
      },
      options: { preset: 'ultrafast', crf: 21, ...colour },
    },
    {
      codec: 'flac',
      settings: { ...audio, sampleFormat: av.AV_SAMPLE_FMT_S16, timeBase: new av.Rational(1, SAMPLE_RATE) },
      options: { frame_size: FLAC_BLOCK, compression_level: 0 },
    },
  ];

  async function* frames(): AsyncGenerator<[number, Frame]> {
    for (let number = first; number < end; number++) {
      const frame = await video.filteredAt((number + 0.5) / frameRate, size, 'yuv420p');
      yield [0, Object.assign(frame, { pts: BigInt(number - first), duration: 1n, pictType: av.AV_PICTURE_TYPE_NONE })];
    }
    const [from, to] = [first, end].map((number) => Math.round((number / frameRate) * SAMPLE_RATE));
    for (let at = from; at < to; at += FLAC_BLOCK) {
      const nbSamples = Math.min(FLAC_BLOCK, to - at);
      const samples = await sound.read(at, at + nbSamples);
      yield [
        1,
        av.Frame.fromAudioBuffer(samples, {
          ...audio,
          nbSamples,
          format: av.AV_SAMPLE_FMT_S16,
          pts: BigInt(at - from),
        }),
      ];
    }
  }

  const options = { movflags: 'frag_custom+empty_moov+default_base_moof+skip_trailer' };
  await writeVideo(av, { path, format: 'mp4', options, tracks }, frames());
}

export async function convertSegment(request: SegmentRequest): Promise<void> {
  const source = takeKept(request.key) ?? (await openSource(request));
  const temporary = temporaryPathIn(dirname(request.outputPath));
  try {
    await write(source, request.index, temporary);
    renameWithRetriesSync(temporary, request.outputPath);
  } catch (error) {
    await Promise.all([close(source), rm(temporary, { force: true })]);
    throw error;
  }
  keep(request.key, source);
}
