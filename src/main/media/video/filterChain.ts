import type { FilterContext, FilterGraph, Frame } from 'node-av/lib';
import type { FFmpeg } from '../ffmpeg.ts';

/** FFmpeg's filters in a row. They are set up anew when the description changes, as a stream's size may midway. */
export class FilterChain {
  readonly #av: FFmpeg;
  readonly #threads: number;
  #description = '';
  #graph: FilterGraph | undefined;
  #ends: FilterContext[] = [];

  /** `threads` of 0 is one for each core. */
  constructor(av: FFmpeg, threads = 1) {
    this.#av = av;
    this.#threads = threads;
  }

  /** `filters` start with a `buffer` or `abuffer`. `frame` stays the caller's, who also frees those that come out. */
  async run(filters: string[], frame: Frame): Promise<Frame[]> {
    const av = this.#av;
    const [source, sink] = this.#endsOf(filters);
    av.FFmpegError.throwIfError(await source.buffersrcAddFrame(frame, av.AV_BUFFERSRC_FLAG_KEEP_REF));
    for (const frames: Frame[] = []; ; ) {
      const filtered = new av.Frame();
      filtered.alloc();
      const status = await sink.buffersinkGetFrame(filtered);
      if (status < 0) {
        filtered.free();
        if (status !== av.AVERROR_EAGAIN) av.FFmpegError.throwIfError(status);
        return frames;
      }
      frames.push(filtered);
    }
  }

  free(): void {
    this.#graph?.free();
    this.#graph = undefined;
    this.#description = '';
  }

  #endsOf([source, ...filters]: string[]): FilterContext[] {
    const [name] = source.split('=');
    const description = [source.replace('=', '@in='), ...filters, `${name}sink@out`].join(',');
    if (description === this.#description) return this.#ends;
    this.free();
    const graph = new this.#av.FilterGraph();
    graph.alloc();
    this.#graph = graph;
    graph.nbThreads = this.#threads;
    this.#av.FFmpegError.throwIfError(graph.parse2(description), description);
    this.#av.FFmpegError.throwIfError(graph.configSync(), description);
    this.#description = description;
    this.#ends = [`${name}@in`, `${name}sink@out`].map((end) => graph.getFilter(end) as FilterContext);
    return this.#ends;
  }
}
