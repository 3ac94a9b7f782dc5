// Opens a video's container, and decodes one of its streams.
import type { CodecContext, FormatContext, Frame, Packet, Stream } from 'node-av/lib';
import type { VideoType } from '../../../shared/fileTypes.ts';
import type { FFmpeg } from '../ffmpeg.ts';

/** Left to choose, FFmpeg would also take a playlist, and open the files and addresses in it. */
const DEMUXERS: Record<VideoType, string> = {
  mov: 'mov',
  mp4: 'mov',
  '3gp': 'mov',
  avi: 'avi',
  mts: 'mpegts',
  mkv: 'matroska',
  webm: 'matroska',
  mpeg: 'mpeg',
  wmv: 'asf',
};

/** Twice 8K. */
export const MAX_FRAME_PIXELS = 70_000_000;

export interface VideoFile {
  av: FFmpeg;
  path: string;
  type: VideoType;
}

export const valueOfRatio = ({ num, den }: { num: number; den: number }) => (den > 0 ? num / den : 0);

/** The timestamp at which the video starts, in seconds. */
const originOf = (av: FFmpeg, { startTime }: FormatContext) =>
  startTime === av.AV_NOPTS_VALUE ? 0 : Number(startTime) / av.AV_TIME_BASE;

/** Not a cover picture, which FFmpeg lists as a video stream of one frame. */
export const videoStreamOf = (av: FFmpeg, { streams }: FormatContext) =>
  streams.find(
    (stream) =>
      stream.codecpar.codecType === av.AVMEDIA_TYPE_VIDEO && !stream.hasDisposition(av.AV_DISPOSITION_ATTACHED_PIC),
  );

/** An iPhone adds a track of spatial sound that FFmpeg cannot decode. */
export const audioStreamOf = (av: FFmpeg, { streams }: FormatContext) =>
  streams.find(
    ({ codecpar }) => codecpar.codecType === av.AVMEDIA_TYPE_AUDIO && av.Codec.findDecoder(codecpar.codecId),
  );

export async function openContainer({ av, path, type }: VideoFile): Promise<FormatContext> {
  const container = new av.FormatContext();
  const options = av.Dictionary.fromObject({ protocol_whitelist: 'file', enable_drefs: 0, export_xmp: 1 });
  const demuxer = av.InputFormat.findInputFormat(DEMUXERS[type]);
  av.FFmpegError.throwIfError(await container.openInput(`file:${path}`, demuxer, options));
  const video = videoStreamOf(av, container);
  // Probing decodes frames, and would double the cost of a poster. These headers say all that it would find.
  const isDescribed = DEMUXERS[type] === 'mov' && video && video.nbFrames > 0n && video.duration > 0n;
  if (!isDescribed) await container.findStreamInfo();
  return container;
}

/** For a recording that was written as it went, as a browser's is, and states no length. In seconds. */
export async function measureDuration(file: VideoFile, streamIndex: number): Promise<number> {
  const { av } = file;
  const container = await openContainer(file);
  const packet = new av.Packet();
  packet.alloc();
  try {
    const tick = valueOfRatio(container.streams[streamIndex].timeBase);
    // Where this fails, all packets are read.
    await container.seekFrame(streamIndex, BigInt(Number.MAX_SAFE_INTEGER), av.AVSEEK_FLAG_BACKWARD);
    let end = 0;
    for (; (await container.readFrame(packet)) >= 0; packet.unref())
      if (packet.streamIndex === streamIndex) end = Math.max(end, Number(packet.pts + packet.duration) * tick);
    return Math.max(0, Math.round(1000 * (end - originOf(av, container))) / 1000);
  } finally {
    packet.free();
    await container.closeInput();
  }
}

/** Gives the frames of one stream in order, from any place. */
export class StreamDecoder {
  readonly #file: VideoFile;
  readonly #index: number;
  readonly #codec: CodecContext;
  readonly #packet: Packet;
  readonly #tick: number;
  readonly #origin: number;
  #container: FormatContext;
  #awaitsKeyFrame = false;

  /** Takes over `container`. `threads` of 0 is one for each core. */
  constructor(file: VideoFile, container: FormatContext, stream: Stream, threads = 1) {
    const { av } = file;
    this.#file = file;
    this.#index = stream.index;
    this.#tick = valueOfRatio(stream.timeBase);
    this.#origin = originOf(av, container);
    this.#container = this.#withoutOtherStreams(container);
    this.#packet = new av.Packet();
    this.#packet.alloc();
    const codec = av.Codec.findDecoder(stream.codecpar.codecId);
    this.#codec = new av.CodecContext();
    this.#codec.allocContext3(codec);
    this.#codec.parametersToContext(stream.codecpar);
    this.#codec.pktTimebase = stream.timeBase;
    this.#codec.threadCount = threads;
  }

  async open(): Promise<void> {
    const { av } = this.#file;
    // Not `open2Sync`, which frees its options twice.
    av.FFmpegError.throwIfError(
      await this.#codec.open2(null, av.Dictionary.fromObject({ max_pixels: MAX_FRAME_PIXELS })),
    );
  }

  /** From the start of the video. Undefined for a frame without a timestamp. */
  secondsOf({ bestEffortTimestamp: timestamp }: Frame): number | undefined {
    return timestamp === this.#file.av.AV_NOPTS_VALUE ? undefined : Number(timestamp) * this.#tick - this.#origin;
  }

  /** The caller frees the frame. A damaged packet is passed over. */
  async next(): Promise<Frame | undefined> {
    const { av } = this.#file;
    const frame = new av.Frame();
    frame.alloc();
    for (let isDrained = false; ; ) {
      const status = await this.#codec.receiveFrame(frame);
      if (status >= 0) return frame;
      if (status === av.AVERROR_EOF || isDrained) return void frame.free();
      const packet = await this.#nextPacket();
      isDrained = !packet;
      await this.#codec.sendPacket(packet);
    }
  }

  /** Goes to a frame at or before `seconds`, or else to the first, and gives it. */
  async seek(seconds: number): Promise<Frame | undefined> {
    const { av } = this.#file;
    // MPEG streams have no index: a seek lands between key frames, and the next may be too late.
    for (let lead = 0; lead < seconds; lead = Math.max(1, lead * 3)) {
      const timestamp = BigInt(Math.floor((seconds - lead + this.#origin) / this.#tick));
      if ((await this.#container.seekFrame(this.#index, timestamp, av.AVSEEK_FLAG_BACKWARD)) < 0) break;
      this.#codec.flushBuffers();
      this.#awaitsKeyFrame = true;
      const frame = await this.next();
      if (frame && (this.secondsOf(frame) ?? Number.POSITIVE_INFINITY) <= seconds) return frame;
      frame?.free();
    }
    // Not every container can seek to its very start.
    const reopened = this.#withoutOtherStreams(await openContainer(this.#file));
    await this.#container.closeInput();
    this.#container = reopened;
    this.#codec.flushBuffers();
    this.#awaitsKeyFrame = false;
    return this.next();
  }

  async close(): Promise<void> {
    this.#codec.freeContext();
    this.#packet.free();
    await this.#container.closeInput();
  }

  #withoutOtherStreams(container: FormatContext): FormatContext {
    for (const stream of container.streams)
      if (stream.index !== this.#index) stream.discard = this.#file.av.AVDISCARD_ALL;
    return container;
  }

  async #nextPacket(): Promise<Packet | null> {
    const packet = this.#packet;
    do {
      packet.unref();
      if ((await this.#container.readFrame(packet)) < 0) return null;
    } while (packet.streamIndex !== this.#index || packet.size === 0 || (this.#awaitsKeyFrame && !packet.isKeyframe));
    this.#awaitsKeyFrame = false;
    return packet;
  }
}
