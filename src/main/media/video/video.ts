// A video's frames, at any time and size. Only workers get here.
import type { FormatContext, Frame, Stream } from 'node-av/lib';
import { TesseraError } from '../../../shared/errors.ts';
import { isVideoType } from '../../../shared/fileTypes.ts';
import type { VideoFacts } from '../../../shared/metadata.ts';
import type { Pixels } from '../../compute/pixels.ts';
import { type FFmpeg, loadFFmpeg } from '../ffmpeg.ts';
import { typeOfContent } from '../fileType.ts';
import { withPhotoFile } from '../photoFile.ts';
import { longSideOf, refuseIfLarger, type Size, scaled, turned } from '../size.ts';
import { isCutShort } from './cutShort.ts';
import { factsOf } from './facts.ts';
import { FilterChain } from './filterChain.ts';
import {
  MAX_FRAME_PIXELS,
  measureDuration,
  openContainer,
  StreamDecoder,
  type VideoFile,
  valueOfRatio,
  videoStreamOf,
} from './input.ts';
import { orientationOfStream, type PixelFormat, pictureFilters } from './pictureFilters.ts';

export interface VideoOptions {
  /** Replaces the file's own. */
  orientation?: number | null;
  /** 0 is one for each core. By default one, since there is a worker for each core already. */
  threads?: number;
}

export interface VideoFrame extends Pixels {
  /** The time at which it comes on. */
  seconds: number;
}

interface Timed {
  frame: Frame;
  seconds: number;
}

/** Up to this far ahead, decoding on is cheaper than going back to a key frame. */
const MAX_SECONDS_DECODED_ON = 2;
/** Containers round their timestamps, some to a millisecond. */
const ROUNDING_SECONDS = 0.001;

const unreadable = (reason: string) => new TesseraError('unreadable', reason);

/** One call at a time. Times are in seconds from the start, and are quickest in rising order. */
export class Video {
  readonly file: VideoFile;
  readonly facts: VideoFacts;
  /** The container's, by FFmpeg's names. */
  readonly tags: Record<string, string>;
  readonly orientation: number;
  /** Upright, in square pixels. */
  size: Size = { width: 0, height: 0 };
  readonly #decoder: StreamDecoder;
  readonly #filters: FilterChain;
  #current: Timed | undefined;
  /** Decoded to learn that the current frame still shows. */
  #upcoming: Timed | undefined;
  /** The earliest time for which the current frame is the answer. */
  #shownFrom = 0;
  #lastAsked = 0;

  constructor(file: VideoFile, container: FormatContext, stream: Stream, options: VideoOptions) {
    this.file = file;
    this.facts = factsOf(file, container, stream);
    this.tags = container.metadata?.getAll() ?? {};
    this.orientation = options.orientation ?? orientationOfStream(file.av, stream);
    this.#decoder = new StreamDecoder(file, container, stream, options.threads);
    this.#filters = new FilterChain(file.av, options.threads);
  }

  /** The frame that shows at that time, in sRGB. It is never enlarged. */
  async frameAt(seconds: number, longSide = Number.POSITIVE_INFINITY): Promise<VideoFrame> {
    const size = scaled(this.size, Math.min(1, longSide / longSideOf(this.size)));
    const frame = await this.filteredAt(seconds, size, 'rgb24');
    const rgb = frame.toBuffer();
    frame.free();
    return { ...size, rgb, seconds: Math.max(0, this.#current?.seconds ?? 0) };
  }

  /** The key frame at or before that time, which costs one frame's decoding wherever it lies. */
  async keyFrameAt(seconds: number, longSide?: number): Promise<VideoFrame> {
    await this.#seek(seconds + ROUNDING_SECONDS);
    return this.frameAt(this.#shownFrom, longSide);
  }

  /** The caller frees the frame. */
  async filteredAt(seconds: number, size: Size, format: PixelFormat): Promise<Frame> {
    const frame = await this.#decodedAt(seconds + ROUNDING_SECONDS);
    const filters = pictureFilters(this.file.av, frame, this.orientation, size, format);
    return (await this.#filters.run(filters, frame))[0];
  }

  /** Only a frame tells the size for sure. `pixelAspect` is the container's, which overrules the frame's. */
  async start(pixelAspect: number): Promise<void> {
    await this.#decoder.open();
    this.#current = this.#timed(await this.#decoder.next());
    const { width, height, sampleAspectRatio } = await this.#decodedAt(0);
    const stretch = pixelAspect || valueOfRatio(sampleAspectRatio);
    const isSane = stretch >= 1 / 4 && stretch <= 4;
    this.size = turned({ width: Math.round(width * (isSane ? stretch : 1)), height }, this.orientation);
  }

  async close(): Promise<void> {
    this.#forgetFrames();
    this.#filters.free();
    await this.#decoder.close();
  }

  #timed(frame: Frame | undefined): Timed | undefined {
    const following = this.#current ? this.#current.seconds + 1 / this.facts.frameRate : 0;
    return frame && { frame, seconds: this.#decoder.secondsOf(frame) ?? following };
  }

  #forgetFrames(): void {
    for (const timed of [this.#current, this.#upcoming]) timed?.frame.free();
    this.#current = this.#upcoming = undefined;
  }

  async #seek(seconds: number): Promise<void> {
    this.#forgetFrames();
    const found = this.#timed(await this.#decoder.seek(seconds));
    this.#current = found;
    this.#shownFrom = found && found.seconds <= seconds ? found.seconds : 0;
    this.#lastAsked = 0;
  }

  async #decodedAt(seconds: number): Promise<Frame> {
    const reached = Math.max(this.#upcoming?.seconds ?? 0, this.#current?.seconds ?? 0, this.#lastAsked);
    if (seconds < this.#shownFrom || seconds > reached + MAX_SECONDS_DECODED_ON) await this.#seek(seconds);
    this.#lastAsked = seconds;
    // Within half a frame's time the next cannot have come on, which spares a poster its decoding.
    while (this.#current && seconds >= this.#current.seconds + 0.5 / this.facts.frameRate) {
      this.#upcoming ??= this.#timed(await this.#decoder.next());
      if (!this.#upcoming || this.#upcoming.seconds > seconds) break;
      this.#current.frame.free();
      [this.#current, this.#upcoming] = [this.#upcoming, undefined];
      this.#shownFrom = this.#current.seconds;
    }
    if (!this.#current) throw unreadable('The video is damaged: none of its frames can be decoded.');
    return this.#current.frame;
  }
}

function decodableStreamOf(av: FFmpeg, container: FormatContext): Stream {
  const stream = videoStreamOf(av, container);
  if (!stream) {
    const hasSound = container.streams.some(({ codecpar }) => codecpar.codecType === av.AVMEDIA_TYPE_AUDIO);
    throw unreadable(hasSound ? 'The file holds only audio, and no picture.' : 'The file holds no video.');
  }
  const { codecId, codecTagString, width, height } = stream.codecpar;
  if (!av.Codec.findDecoder(codecId))
    throw unreadable(`The video’s codec (${codecTagString}) is not one that Tessera reads.`);
  refuseIfLarger({ width, height }, MAX_FRAME_PIXELS);
  return stream;
}

async function open(file: VideoFile, options: VideoOptions): Promise<Video> {
  const container = await openContainer(file);
  let video: Video | undefined;
  try {
    const stream = decodableStreamOf(file.av, container);
    video = new Video(file, container, stream, options);
    // A browser cannot seek in such a file, so it is converted.
    if (video.facts.duration === 0)
      Object.assign(video.facts, { duration: await measureDuration(file, stream.index), mimeType: null });
    await video.start(valueOfRatio(stream.sampleAspectRatio));
    return video;
  } catch (error) {
    await (video ? video.close() : container.closeInput());
    throw error;
  }
}

/** Goes by the file's content, whatever its name. The caller closes the video. */
export async function openVideo(path: string, options: VideoOptions = {}): Promise<Video> {
  const type = await withPhotoFile(path, typeOfContent);
  if (!isVideoType(type)) throw unreadable('The file is not a video in any format that Tessera reads.');
  return open({ av: await loadFFmpeg(), path, type }, options).catch(async (error) => {
    if (await isCutShort(path, type))
      throw unreadable('The video is cut short, and what is left of it cannot be played.');
    throw error instanceof TesseraError ? error : Object.assign(unreadable('The video is damaged.'), { cause: error });
  });
}

export async function withVideo<Result>(path: string, options: VideoOptions, use: (video: Video) => Promise<Result>) {
  const video = await openVideo(path, options);
  return use(video).finally(() => video.close());
}
