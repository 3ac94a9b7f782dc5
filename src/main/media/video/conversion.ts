// Converts a stretch of a video to an MP4 in H.264: upright, in standard range and stereo, and at a constant rate.
import type { Frame } from 'node-av/lib';
import { segmentsOf } from '../../../shared/segments.ts';
import type { FFmpeg } from '../ffmpeg.ts';
import type { Size } from '../size.ts';
import { SAMPLE_RATE, Sound } from './sound.ts';
import { openVideo, type Video } from './video.ts';
import { type Output, type Track, writeVideo } from './writer.ts';

export interface Source {
  video: Video;
  sound: Sound;
}

export interface Conversion extends Omit<Output, 'format' | 'tracks'> {
  /** In frames of the conversion, without the end. */
  span: { first: number; end: number };
  scale: number;
  /** Options of x264. */
  quality: { preset: string; crf: number };
  soundCodec: keyof typeof SOUND_CODECS;
  onFrame?(): void;
}

const CHANNELS = 2;

function toPlanarFloats(interleaved: Buffer): Buffer {
  const length = interleaved.length / (2 * CHANNELS);
  const sampleAt = (_: unknown, at: number) =>
    interleaved.readInt16LE(2 * (CHANNELS * (at % length) + Math.floor(at / length))) / 32_768;
  return Buffer.from(Float32Array.from({ length: CHANNELS * length }, sampleAt).buffer);
}

/** `block` is the number of samples that the encoder takes at a time. */
const SOUND_CODECS = {
  flac: {
    block: 4096,
    options: { frame_size: 4096, compression_level: 0 },
    formatIn: (av: FFmpeg) => av.AV_SAMPLE_FMT_S16,
    arrange: (samples: Buffer) => samples,
  },
  aac: {
    block: 1024,
    options: { b: 160_000 },
    formatIn: (av: FFmpeg) => av.AV_SAMPLE_FMT_FLTP,
    arrange: toPlanarFloats,
  },
};

export const closeSource = ({ video, sound }: Source) => Promise.all([video.close(), sound.close()]);

/** `orientation` replaces the file's own. */
export async function openSource(path: string, orientation: number | null): Promise<Source> {
  const video = await openVideo(path, { orientation, threads: 0 });
  const source = { video, sound: new Sound(video.file) };
  await source.sound.open().catch(async (error) => {
    await closeSource(source);
    throw error;
  });
  return source;
}

function evenSizeOf(size: Size, scale: number): Size {
  const even = (side: number) => 2 * Math.max(1, Math.floor(Math.round(side * Math.min(1, scale)) / 2));
  return { width: even(size.width), height: even(size.height) };
}

export async function convert({ video, sound }: Source, conversion: Conversion): Promise<void> {
  const { span, scale, quality, soundCodec, onFrame, ...output } = conversion;
  const { av } = video.file;
  const { frameRate } = segmentsOf(video.facts);
  const size = evenSizeOf(video.size, scale);
  const { block, options, formatIn, arrange } = SOUND_CODECS[soundCodec];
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
      options: { ...quality, ...colour },
    },
    {
      codec: soundCodec,
      settings: { ...audio, sampleFormat: formatIn(av), timeBase: new av.Rational(1, SAMPLE_RATE) },
      options,
    },
  ];
  const sampleOf = (frameNumber: number) => Math.round((frameNumber / frameRate) * SAMPLE_RATE);
  const [firstSample, endSample] = [span.first, span.end].map(sampleOf);

  async function soundAt(at: number): Promise<Frame> {
    const nbSamples = Math.min(block, endSample - at);
    const samples = arrange(await sound.read(at, at + nbSamples));
    const pts = BigInt(at - firstSample);
    return av.Frame.fromAudioBuffer(samples, { ...audio, nbSamples, format: formatIn(av), pts });
  }

  /** The tracks take turns, or the muxer would hold one in memory while it waits for the other. */
  async function* frames(): AsyncGenerator<[number, Frame]> {
    for (let number = span.first, at = firstSample; number < span.end; number++) {
      const frame = await video.filteredAt((number + 0.5) / frameRate, size, 'yuv420p');
      const pts = BigInt(number - span.first);
      yield [0, Object.assign(frame, { pts, duration: 1n, pictType: av.AV_PICTURE_TYPE_NONE })];
      for (; at < sampleOf(number + 1); at += block) yield [1, await soundAt(at)];
      onFrame?.();
    }
  }

  await writeVideo(av, { ...output, format: 'mp4', tracks }, frames());
}
