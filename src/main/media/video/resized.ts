// A video for sharing. It is made anew from frames and sound, since cameras also put the place into the streams.
import { appendFile } from 'node:fs/promises';
import { captureTimeOf, type Metadata, NO_METADATA } from '../../../shared/metadata.ts';
import { segmentsOf } from '../../../shared/segments.ts';
import { type Disclosed, xmpForExport } from '../metadata/exportTags.ts';
import { flatForm } from '../metadata/keywords.ts';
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
  disclosed: Disclosed;
}

/** Marks the box that holds an MP4's XMP. */
const XMP_UUID = 'be7acfcb97a942e89c71999491e3afac';

function xmpBox(xmp: string): Buffer {
  const box = Buffer.concat([Buffer.alloc(4), Buffer.from('uuid'), Buffer.from(XMP_UUID, 'hex'), Buffer.from(xmp)]);
  box.writeUInt32BE(box.length);
  return box;
}

/** As ISO 6709 has it, with this many digits before the point. */
const signedDegrees = (degrees: number, digits: number) =>
  (degrees < 0 ? '-' : '+') +
  Math.abs(degrees)
    .toFixed(6)
    .padStart(digits + 7, '0');

/** What a resized photo keeps. */
function tagsOf(metadata: Metadata, { keywords, gps }: Disclosed): Record<string, string> {
  const { offset, camera, title, caption, creator, copyright } = metadata;
  const time = captureTimeOf(metadata)?.concat(offset ?? '');
  const texts = {
    model: camera,
    title,
    description: caption,
    author: creator,
    copyright,
    creationdate: time,
    // A comma would split the keyword. The XMP has them all.
    keywords: keywords
      .map(flatForm)
      .filter((keyword) => !keyword.includes(','))
      .join(','),
    'location.ISO6709': gps && `${signedDegrees(gps.lat, 2)}${signedDegrees(gps.lon, 3)}/`,
  };
  const tags = [['creation_time', time], ...Object.entries(texts).map(([name, text]) => [APPLE + name, text])];
  return Object.fromEntries(tags.filter(([, text]) => text));
}

export async function resizeVideo(request: ResizeRequest, onProgress?: () => void): Promise<void> {
  const metadata = { ...NO_METADATA, ...request.metadata };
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
      container.metadata = file.av.Dictionary.fromObject(tagsOf(metadata, request.disclosed));
    },
  }).finally(() => closeSource(source));
  // FFmpeg writes no XMP. At the end of the file, it moves nothing that the index points to.
  await appendFile(request.outputPath, xmpBox(xmpForExport(metadata, request.disclosed)));
}
