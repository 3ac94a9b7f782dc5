// Decodes an HEVC picture of a HEIC file with FFmpeg. Its tiles are independent, so several threads share them.
import { availableParallelism } from 'node:os';
import type { AVColorSpace } from 'node-av/constants';
import type { CodecContext, Frame, Packet, SoftwareScaleContext } from 'node-av/lib';
import type { FFmpeg } from '../ffmpeg.ts';
import { MAX_PIXELS_IN_MEMORY, type Size } from '../size.ts';
import { codePointsOf, dataOf, type HeifItem, propertyOf } from './heifItems.ts';
import type { Area, TiledPicture } from './heifPictures.ts';
import { type Rows, yuvToRgb } from './yuvToRgb.ts';

/** Node runs native calls on four threads. */
const LANES = Math.min(4, availableParallelism());
const MAX_REDUCTION = 16;
/** A picture in one piece has its rows decoded in parallel, where that is worth starting threads for. */
const MIN_PIXELS_FOR_THREADS = 2_000_000;
const MISSING_TILE_GREY = 128;
/** Code points of ITU-T H.273. */
const [MATRIX_RGB, UNSPECIFIED, MATRIX_BT601] = [0, 2, 6];

/** One thread's decoder and colour converter. */
class Lane {
  readonly #av: FFmpeg;
  readonly #threads: number;
  readonly #packet: Packet;
  readonly #decoded: Frame;
  readonly #converted: Frame;
  readonly #converter: SoftwareScaleContext;
  #decoder?: { context: CodecContext; configuration: Buffer };

  constructor(av: FFmpeg, threads: number) {
    this.#av = av;
    this.#threads = threads;
    [this.#packet, this.#decoded, this.#converted] = [new av.Packet(), new av.Frame(), new av.Frame()];
    for (const each of [this.#packet, this.#decoded, this.#converted]) each.alloc();
    this.#converter = new av.SoftwareScaleContext();
    this.#converter.allocContext();
    this.#converter.setOption('sws_flags', 'area+accurate_rnd+full_chroma_int');
  }

  #decoderFor(configuration: Buffer): CodecContext {
    if (this.#decoder?.configuration === configuration) return this.#decoder.context;
    const av = this.#av;
    this.#decoder?.context.freeContext();
    const [codec, context] = [av.Codec.findDecoder(av.AV_CODEC_ID_HEVC), new av.CodecContext()];
    context.allocContext3(codec);
    this.#decoder = { context, configuration };
    Object.assign(context, { extraData: configuration, threadCount: this.#threads, threadType: av.FF_THREAD_SLICE });
    // Otherwise a broken tile passes for sound, with the pixels of an earlier one.
    context.setOption('err_detect', 'explode');
    context.setOption('max_pixels', String(MAX_PIXELS_IN_MEMORY));
    av.FFmpegError.throwIfError(context.open2Sync(codec));
    return context;
  }

  async decode(tile: HeifItem): Promise<Frame> {
    const { FFmpegError } = this.#av;
    const [configuration, data] = [propertyOf(tile, 'hvcC'), dataOf(tile)];
    if (!configuration || data.length === 0) throw new Error('A tile has no data');
    const decoder = this.#decoderFor(configuration);
    decoder.flushBuffers();
    this.#packet.data = data;
    FFmpegError.throwIfError(await decoder.sendPacket(this.#packet));
    // Has the decoder give up the picture without waiting for another.
    decoder.sendPacketSync(null);
    FFmpegError.throwIfError(decoder.receiveFrameSync(this.#decoded));
    return this.#decoded;
  }

  /** `size` leaves out the padding that some encoders add to reach an even size. */
  async convert(frame: Frame, size: Size, target: Size & Pick<Frame, 'format'>): Promise<Rows> {
    const { FFmpegError, AV_PIX_FMT_GRAY8, AVCOL_RANGE_JPEG } = this.#av;
    // A profile takes care of primaries and transfer later, so the converter must not.
    Object.assign(frame, size, { colorPrimaries: UNSPECIFIED, colorTrc: UNSPECIFIED });
    // Alpha spans the whole range, whatever the stream says.
    if (target.format === AV_PIX_FMT_GRAY8) frame.colorRange = AVCOL_RANGE_JPEG;
    const converted = this.#converted;
    if (converted.width === 0) FFmpegError.throwIfError(Object.assign(converted, target).getBuffer());
    FFmpegError.throwIfError(await this.#converter.scaleFrame(converted, frame));
    return { pixels: (converted.data as Buffer[])[0], stride: converted.linesize[0] };
  }

  free(): void {
    this.#decoder?.context.freeContext();
    this.#converter.freeContext();
    for (const each of [this.#packet, this.#decoded, this.#converted]) each.free();
  }
}

/** The container's word on the matrix and range counts for more than the stream's. Silence means BT.601, as in JPEG. */
function stateColours(av: FFmpeg, frame: Frame, item: HeifItem): void {
  const stated = codePointsOf(item);
  if (stated) frame.colorRange = stated.isFullRange ? av.AVCOL_RANGE_JPEG : av.AVCOL_RANGE_MPEG;
  // The converter takes this format for full range, whatever the frame says.
  if (frame.format === av.AV_PIX_FMT_YUVJ420P) frame.format = av.AV_PIX_FMT_YUV420P;
  const matrix = stated?.matrix ?? frame.colorSpace;
  if (matrix === MATRIX_RGB && frame.colorSpace !== MATRIX_RGB) throw new Error('RGB is coded as YCbCr');
  frame.colorSpace = (matrix === UNSPECIFIED ? MATRIX_BT601 : matrix) as AVColorSpace;
}

/** The largest power of two that leaves `scale` of the picture, and tiles that still meet on whole pixels. */
function reductionFor({ tile, crop }: TiledPicture, scale: number): number {
  const fits = (by: number) => by * scale <= 1 && tile.width % by === 0 && tile.height % by === 0;
  let reduction = 1;
  while (2 * reduction <= Math.min(MAX_REDUCTION, crop.width, crop.height) && fits(2 * reduction)) reduction *= 2;
  return reduction;
}

function overlapOf(one: Area, other: Area): Area {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const right = Math.min(one.left + one.width, other.left + other.width);
  const bottom = Math.min(one.top + one.height, other.top + other.height);
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * Gives the cropped picture as it is stored, at no less than `scale`: RGB, or one channel for an alpha picture.
 * A tile that does not decode is grey, and makes it `damaged`.
 */
export async function decodeTiles(av: FFmpeg, picture: TiledPicture, scale: number, channels: 1 | 3) {
  const { item, tiles, columns, crop } = picture;
  const reduction = reductionFor(picture, scale);
  const [left, top] = [crop.left, crop.top].map((value) => Math.floor(value / reduction));
  const [width, height] = [crop.width, crop.height].map((value) => Math.ceil(value / reduction));
  const tileSize = { width: picture.tile.width / reduction, height: picture.tile.height / reduction };
  const format = channels === 3 ? av.AV_PIX_FMT_RGB24 : av.AV_PIX_FMT_GRAY8;
  const data = Buffer.allocUnsafeSlow(width * height * channels);
  const placed = tiles
    .map((tile, index) => {
      const corner = { left: (index % columns) * tileSize.width, top: Math.floor(index / columns) * tileSize.height };
      return { tile, corner, shown: overlapOf({ ...corner, ...tileSize }, { left, top, width, height }) };
    })
    .filter(({ shown }) => shown.width > 0 && shown.height > 0);

  const failures: unknown[] = [];
  let sharesChroma = reduction === 1 && [left, top, tileSize.width, tileSize.height].every((value) => value % 2 === 0);
  async function draw(lane: Lane, { tile, corner, shown }: (typeof placed)[number]): Promise<void> {
    const stride = width * channels;
    const target = data.subarray((shown.top - top) * stride + (shown.left - left) * channels);
    try {
      const frame = await lane.decode(tile);
      if (frame.width < picture.tile.width || frame.height < picture.tile.height)
        throw new Error('A tile is too small');
      stateColours(av, frame, item);
      const isFullRange = frame.colorRange === av.AVCOL_RANGE_JPEG;
      const samples = {
        planes: frame.data as Buffer[],
        strides: frame.linesize,
        matrix: frame.colorSpace,
        isFullRange,
      };
      const isUsual = channels === 3 && frame.format === av.AV_PIX_FMT_YUV420P;
      const converted = isUsual && yuvToRgb(samples, tileSize, reduction);
      sharesChroma &&= Boolean(converted);
      const rows = converted || (await lane.convert(frame, picture.tile, { ...tileSize, format }));
      const source = rows.pixels.subarray(
        (shown.top - corner.top) * rows.stride + (shown.left - corner.left) * channels,
      );
      av.avImageCopy2([target], [stride], [source], [rows.stride], format, shown.width, shown.height);
    } catch (error) {
      failures.push(error);
      for (let row = 0; row < shown.height; row++)
        target.fill(MISSING_TILE_GREY, row * stride, row * stride + shown.width * channels);
    }
  }

  const waiting = placed.values();
  const threads = placed.length === 1 && crop.width * crop.height >= MIN_PIXELS_FOR_THREADS ? LANES : 1;
  async function runLane(): Promise<void> {
    const lane = new Lane(av, threads);
    for (const next of waiting) await draw(lane, next);
    lane.free();
  }
  await Promise.all(placed.slice(0, LANES).map(runLane));
  if (failures.length === placed.length) throw failures[0];
  return { width, height, data, sharesChroma, damaged: failures.length > 0 };
}
