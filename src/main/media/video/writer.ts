// Encodes frames into a file.
import type { FFEncoderCodec } from 'node-av/constants';
import type { CodecContext, FormatContext, Frame, Stream } from 'node-av/lib';
import type { FFmpeg } from '../ffmpeg.ts';

type Options = Record<string, string | number>;

export interface Track {
  codec: string;
  /** The encoder's properties, with `timeBase`, in which the frames' timestamps count. */
  settings: Partial<CodecContext>;
  options?: Options;
}

export interface Output {
  path: string;
  format: string;
  options?: Options;
  tracks: Track[];
  /** For tags and side data. */
  beforeHeader?(container: FormatContext): void;
}

/** `frames` come with the index of their track, and are freed here. */
export async function writeVideo(av: FFmpeg, output: Output, frames: AsyncIterable<[track: number, frame: Frame]>) {
  const check = (status: number) => av.FFmpegError.throwIfError(status, 'Writing the video');
  const container = new av.FormatContext();
  check(container.allocOutputContext2(null, output.format, `file:${output.path}`));
  const packet = new av.Packet();
  packet.alloc();
  const encoders: CodecContext[] = [];
  const streams: Stream[] = [];

  async function addTrack({ codec: name, settings, options = {} }: Track): Promise<void> {
    const codec = av.Codec.findEncoderByName(name as FFEncoderCodec);
    const encoder = new av.CodecContext();
    encoder.allocContext3(codec);
    encoders.push(Object.assign(encoder, settings));
    if (container.oformat?.hasFlags(av.AVFMT_GLOBALHEADER)) encoder.setFlags(av.AV_CODEC_FLAG_GLOBAL_HEADER);
    check(await encoder.open2(codec, av.Dictionary.fromObject(options)));
    const stream = container.newStream();
    check(stream.codecpar.fromContext(encoder));
    stream.timeBase = encoder.timeBase;
    streams.push(stream);
  }

  async function encode(track: number, frame: Frame | null): Promise<void> {
    check(await encoders[track].sendFrame(frame));
    while ((await encoders[track].receivePacket(packet)) >= 0) {
      if (packet.size === 0) continue;
      packet.streamIndex = track;
      packet.duration ||= 1n;
      packet.rescaleTs(encoders[track].timeBase, streams[track].timeBase);
      check(await container.interleavedWriteFrame(packet));
    }
  }

  try {
    for (const track of output.tracks) await addTrack(track);
    output.beforeHeader?.(container);
    check(await container.openOutput());
    check(await container.writeHeader(av.Dictionary.fromObject(output.options ?? {})));
    for await (const [track, frame] of frames) await encode(track, frame).finally(() => frame.free());
    for (const track of encoders.keys()) await encode(track, null);
    check(await container.writeTrailer());
  } finally {
    await container.closeOutput();
    container.freeContext();
    for (const encoder of encoders) encoder.freeContext();
    packet.free();
  }
}
