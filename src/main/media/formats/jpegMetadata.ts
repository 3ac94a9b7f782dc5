// The metadata that a JPEG keeps outside its EXIF and IPTC.
import { captureTimeOf, type Metadata } from '../../../shared/metadata.ts';
import { NO_DATE } from '../../../shared/photoDates.ts';
import { metadataOf, type Tags } from '../metadata/tags.ts';
import { type JpegHeader, labelled, MARKER } from './jpegHeader.ts';

/** Each part of extended XMP starts with a digest, the whole length and its own offset. */
const PART = { offset: 36, data: 40 };
/** Phones fill extended XMP with megabytes of depth maps, which are not worth parsing. */
const WORTH_PARSING = ['purl.org/dc/', 'ns.adobe.com/lightroom/', 'regions/', 'ns.microsoft.com/photo/', 'digikam.org'];

/** What did not fit into the 64 KB of the main packet. */
function extendedXmp(header: JpegHeader): Buffer | undefined {
  const parts = labelled(header, MARKER.app1, 'http://ns.adobe.com/xmp/extension/\0')
    .filter((part) => part.length > PART.data)
    .sort((one, other) => one.readUInt32BE(PART.offset) - other.readUInt32BE(PART.offset));
  const packet = Buffer.concat(parts.map((part) => part.subarray(PART.data)));
  return WORTH_PARSING.some((namespace) => packet.includes(namespace)) ? packet : undefined;
}

/** Before EXIF, Olympus, Agfa and Epson wrote text in APP12, and Canon its own format in APP0. */
function hasMakerBlock({ segments }: JpegHeader, tags: Tags): boolean {
  const holds = (marker: number, text: string) => segments.get(marker)?.some((contents) => contents.includes(text));
  return Boolean(tags.hasMakerNote || holds(MARKER.app12, 'TimeDate=') || holds(MARKER.app0, 'HEAPJPGM'));
}

export const xmpPacketsOf = (header: JpegHeader) => labelled(header, MARKER.app1, 'http://ns.adobe.com/xap/1.0/\0');

export async function jpegMetadata(path: string, header: JpegHeader, tags: Tags): Promise<Metadata> {
  const packets = [...xmpPacketsOf(header), extendedXmp(header)];
  const metadata = metadataOf(tags, packets);
  if (captureTimeOf(metadata) !== null || !hasMakerBlock(header, tags)) return metadata;
  // A JPEG must open even where ExifTool cannot run.
  const date = await (await import('../metadata/exiftool.ts')).readMakerDate(path).catch(() => NO_DATE);
  return metadataOf({ ...tags, dates: [...(tags.dates ?? []), date] }, packets);
}
