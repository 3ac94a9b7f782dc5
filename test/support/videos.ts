// Small videos for tests, in which every frame shows its own number.
import { mkdirSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import type { Frame } from 'node-av/lib';
import type { Pixels } from '../../src/main/compute/pixels.ts';
import { loadFFmpeg } from '../../src/main/media/ffmpeg.ts';
import { FilterChain } from '../../src/main/media/video/filterChain.ts';
import { type Track, writeVideo as write } from '../../src/main/media/video/writer.ts';
import { drawScene } from './pictures.ts';

export interface Film {
  /** FFmpeg's name for the encoder. Null leaves only sound. */
  codec?: string | null;
  sound?: 'aac' | 'ac3' | 'mp2' | 'pcm_s16be';
  seconds?: number;
  width?: number;
  height?: number;
  /** The seed of the scene at each time, or null for black. */
  scene?(seconds: number): number | null;
  /** The first four entries of the display matrix: `[0, 1, -1, 0]` is a quarter turn clockwise. */
  matrix?: number[];
  /** Encodes the scene in 10-bit BT.2020, with its white at 203 nits. */
  hdr?: 'smpte2084' | 'arib-std-b67';
  tags?: Record<string, string>;
  movflags?: string;
  /** Writes Matroska as a browser records it, without a length or an index. */
  isStreamed?: boolean;
}

export const FRAME_RATE = 25;
const BITS = 10;
const SAMPLE_RATE = 48_000;
const FORMATS: Record<string, string> = { mkv: 'matroska', mts: 'mpegts', mpg: 'mpeg', wmv: 'asf', m4v: 'mp4' };
const CODEC_OPTIONS: Record<string, Track['options']> = {
  libx264: { preset: 'superfast' },
  libx265: { preset: 'ultrafast', 'x265-params': 'log-level=none:pools=none' },
  'libvpx-vp9': { deadline: 'realtime', 'cpu-used': 8 },
  libsvtav1: { preset: 12 },
};
process.env.SVT_LOG = '0';

/** The number is in binary along the top eighth. */
function withNumber(scene: Buffer, width: number, height: number, number: number): Buffer {
  const rgb = Buffer.from(scene);
  for (let y = 0; y < height / 8; y++)
    for (let x = 0; x < width; x++)
      rgb.fill((number >> Math.floor((x * BITS) / width)) & 1 ? 255 : 0, 3 * (y * width + x), 3 * (y * width + x + 1));
  return rgb;
}

export function numberOf({ rgb, width, height }: Pixels): number {
  const isSet = (bit: number) =>
    rgb[3 * (Math.floor(height / 16) * width + Math.floor(((bit + 0.5) * width) / BITS))] > 128;
  return Array.from({ length: BITS }, (_, bit) => Number(isSet(bit)) << bit).reduce((a, b) => a + b);
}

/** The container follows from the name. Returns the path. */
export async function writeVideo(path: string, film: Film = {}) {
  const { codec = 'libx264', sound, seconds = 1, width = 160, height = 96, scene = () => 1, hdr, matrix } = film;
  const av = await loadFFmpeg();
  const pixelFormat = hdr ? 'yuv420p10le' : codec === 'mjpeg' ? 'yuvj420p' : 'yuv420p';
  const tracks: Track[] = [];
  if (codec) {
    const colour: Track['options'] = hdr ? { color_trc: hdr, color_primaries: 'bt2020', colorspace: 'bt2020nc' } : {};
    const timing = { timeBase: new av.Rational(1, FRAME_RATE), framerate: new av.Rational(FRAME_RATE, 1), gopSize: 20 };
    const settings = { width, height, pixelFormat: av.avGetPixFmtFromName(pixelFormat), threadCount: 1, ...timing };
    tracks.push({ codec, settings, options: { ...CODEC_OPTIONS[codec], ...colour } });
  }
  const audio = {
    sampleRate: SAMPLE_RATE,
    channelLayout: av.AV_CHANNEL_LAYOUT_MONO,
    format: sound === 'aac' || sound === 'ac3' ? av.AV_SAMPLE_FMT_FLTP : av.AV_SAMPLE_FMT_S16,
  };
  if (sound) {
    const { format: sampleFormat, ...rest } = audio;
    tracks.push({ codec: sound, settings: { ...rest, sampleFormat, timeBase: new av.Rational(1, SAMPLE_RATE) } });
  }

  const chain = new FilterChain(av);
  const toHdr = `zscale=tin=bt709:pin=bt709:min=gbr:rin=full:t=${hdr}:p=bt2020:m=bt2020nc:r=limited:npl=203`;
  const source = `buffer=video_size=${width}x${height}:pix_fmt=rgb24:time_base=1/${FRAME_RATE}`;
  const filters = [source, ...(hdr ? ['format=gbrp', toHdr] : []), `format=${pixelFormat}`];
  const scenes = new Map<number, Buffer>();

  async function picture(number: number): Promise<Frame> {
    const seed = scene(number / FRAME_RATE);
    if (seed !== null && !scenes.has(seed)) scenes.set(seed, await drawScene({ seed, width, height }).raw().toBuffer());
    const rgb =
      seed === null ? Buffer.alloc(width * height * 3) : withNumber(scenes.get(seed) as Buffer, width, height, number);
    const frame = av.Frame.fromVideoBuffer(rgb, { width, height, format: av.AV_PIX_FMT_RGB24, pts: BigInt(number) });
    return (await chain.run(filters, frame).finally(() => frame.free()))[0];
  }

  /** A tone of 440 Hz. */
  function tone(start: number, nbSamples: number): Frame {
    const wave = Array.from(
      { length: nbSamples },
      (_, at) => Math.sin((2 * Math.PI * 440 * (start + at)) / SAMPLE_RATE) / 2,
    );
    const samples =
      audio.format === av.AV_SAMPLE_FMT_S16 ? Int16Array.from(wave, (x) => x * 32_767) : Float32Array.from(wave);
    return av.Frame.fromAudioBuffer(Buffer.from(samples.buffer), { ...audio, nbSamples, pts: BigInt(start) });
  }

  async function* frames(): AsyncGenerator<[number, Frame]> {
    for (let number = 0; codec && number < seconds * FRAME_RATE; number++) yield [0, await picture(number)];
    const length = sound === 'ac3' ? 1536 : sound === 'mp2' ? 1152 : 1024;
    for (let at = 0; sound && at + length <= seconds * SAMPLE_RATE; at += length)
      yield [tracks.length - 1, tone(at, length)];
  }

  mkdirSync(dirname(path), { recursive: true });
  const extension = extname(path).slice(1).toLowerCase();
  const output: Parameters<typeof write>[1] = {
    path,
    tracks,
    format: FORMATS[extension] ?? extension,
    options: { movflags: film.movflags ?? 'use_metadata_tags', live: Number(film.isStreamed ?? 0) },
    beforeHeader(container) {
      if (film.tags) container.metadata = av.Dictionary.fromObject(film.tags);
      if (!matrix) return;
      const [a, b, c, d] = matrix.map((entry) => entry << 16);
      const entries = Int32Array.of(a, b, 0, c, d, 0, 0, 0, 1 << 30);
      container.streams[0].codecpar.addCodedSideData(av.AV_PKT_DATA_DISPLAYMATRIX, Buffer.from(entries.buffer));
    },
  };
  await write(av, output, frames()).finally(() => chain.free());
  return path;
}
