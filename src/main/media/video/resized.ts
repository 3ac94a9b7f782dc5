// A video for sharing. It is made anew from frames and sound, since cameras also put the place into the streams.
import { captureTimeOf, type Metadata, NO_METADATA } from '../../../shared/metadata.ts';
import { segmentsOf } from '../../../shared/segments.ts';
import { longSideOf } from '../size.ts';
import { closeSource, convert, openSource } from './conversion.ts';
import { APPLE } from './metadata.ts';

export interface ResizeRequest {
  path: string;
  outputPath: string;
  /** Never enlarges. */
  longSide: number;
  /** Replaces the file's own. */
  orientation: number | null;
  metadata: Partial<Metadata>;
}

/** What a resized photo keeps. */
function tagsOf(metadata: Metadata): Record<string, string> {
  const { offset, camera, title, caption, creator, copyright } = metadata;
  const time = captureTimeOf(metadata)?.concat(offset ?? '');
  const texts = { model: camera, title, description: caption, author: creator, copyright, creationdate: time };
  const tags = [['creation_time', time], ...Object.entries(texts).map(([name, text]) => [APPLE + name, text])];
  return Object.fromEntries(tags.filter(([, text]) => text));
}

export async function resizeVideo(request: ResizeRequest, onProgress?: () => void): Promise<void> {
  const source = await openSource(request.path, request.orientation);
  const { facts, file, size } = source.video;
  const { count, spanOf } = segmentsOf(facts);
  await convert(source, {
    path: request.outputPath,
    span: { first: 0, end: spanOf(count - 1).end },
    scale: request.longSide / longSideOf(size),
    quality: { preset: 'veryfast', crf: 22 },
    soundCodec: 'aac',
    options: { movflags: 'faststart+use_metadata_tags' },
    onFrame: onProgress,
    beforeHeader(container) {
      container.metadata = file.av.Dictionary.fromObject(tagsOf({ ...NO_METADATA, ...request.metadata }));
    },
  }).finally(() => closeSource(source));
}
