import type { Frame } from 'node-av/lib';
import { FilterChain } from './filterChain.ts';
import { audioStreamOf, openContainer, StreamDecoder, type VideoFile } from './input.ts';

export const SAMPLE_RATE = 48_000;
/** Two channels of 16 bits. */
const SAMPLE_BYTES = 4;
/** A decoder needs a few frames before its output is right. */
const LEAD_SECONDS = 0.1;
/** Timestamps that are off by less are merely rounded, and following them would click. */
const MAX_DRIFT = 0.04 * SAMPLE_RATE;

/** A video's sound in stereo, cut at any sample. It is silence where the file has none. */
export class Sound {
  readonly #file: VideoFile;
  readonly #filters: FilterChain;
  #decoder: StreamDecoder | undefined;
  /** Decoded, and reaching past the last read. */
  #piece = { start: 0, bytes: Buffer.alloc(0) as Buffer };
  #readTo = 0;

  constructor(file: VideoFile) {
    this.#file = file;
    this.#filters = new FilterChain(file.av);
  }

  async open(): Promise<void> {
    const container = await openContainer(this.#file);
    const stream = audioStreamOf(this.#file.av, container);
    if (!stream) return container.closeInput();
    this.#decoder = new StreamDecoder(this.#file, container, stream);
    // A track that does not decode costs the video only its sound.
    await this.#decoder.open().catch(() => this.close());
  }

  /** In samples, without the end. */
  async read(start: number, end: number): Promise<Buffer> {
    const output = Buffer.alloc((end - start) * SAMPLE_BYTES);
    if (start !== this.#readTo) {
      this.#piece = { start: Number.NEGATIVE_INFINITY, bytes: Buffer.alloc(0) };
      await this.#take(await this.#decoder?.seek(start / SAMPLE_RATE - LEAD_SECONDS));
    }
    this.#readTo = end;
    do {
      const { bytes } = this.#piece;
      const offset = (this.#piece.start - start) * SAMPLE_BYTES;
      if (offset > -bytes.length && offset < output.length)
        bytes.copy(output, Math.max(0, offset), Math.max(0, -offset));
    } while (this.#pieceEnd < end && (await this.#take(await this.#decoder?.next())));
    return output;
  }

  async close(): Promise<void> {
    this.#filters.free();
    await this.#decoder?.close();
    this.#decoder = undefined;
  }

  get #pieceEnd(): number {
    return this.#piece.start + this.#piece.bytes.length / SAMPLE_BYTES;
  }

  async #take(frame: Frame | undefined): Promise<boolean> {
    if (!frame) return false;
    const { av } = this.#file;
    const stated = Math.round((this.#decoder?.secondsOf(frame) ?? Number.NaN) * SAMPLE_RATE);
    const layout = av.avChannelLayoutDescribe(frame.channelLayout);
    const filters = [
      `abuffer=sample_rate=${frame.sampleRate}:sample_fmt=${av.avGetSampleFmtName(frame.format as never)}:channel_layout=${layout}`,
      `aformat=sample_fmts=s16:sample_rates=${SAMPLE_RATE}:channel_layouts=stereo`,
    ];
    const parts = await this.#filters.run(filters, frame).finally(() => frame.free());
    const bytes = Buffer.concat(parts.map((part) => part.toBuffer().subarray(0, part.nbSamples * SAMPLE_BYTES)));
    for (const part of parts) part.free();
    this.#piece = { start: Math.abs(stated - this.#pieceEnd) > MAX_DRIFT ? stated : this.#pieceEnd, bytes };
    return true;
  }
}
