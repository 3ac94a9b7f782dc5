import { readExif } from '../metadata/exif.ts';
import { metadataOf, type Tags } from '../metadata/tags.ts';
import type { PhotoFile } from '../photoFile.ts';
import type { Picture, Source } from '../picture.ts';
import { adobeRgbProfile, unlessSrgb } from '../profiles.ts';
import { chromiumShows } from '../shownAsItIs.ts';
import { MOST_PIXELS, refuseIfLarger, turned } from '../size.ts';
import { decodeEighth } from './jpegEighth.ts';
import { iccProfileOf, type JpegHeader, labelled, MARKER, readJpegHeader } from './jpegHeader.ts';

function profileOf(header: JpegHeader, tags: Tags): Source['profile'] {
  const embedded = iccProfileOf(header);
  if (header.components.length === 4 || (header.components.length === 1 && embedded)) return 'embedded';
  return unlessSrgb(embedded ?? (tags.isAdobeRgb ? adobeRgbProfile() : undefined));
}

/** Also serves the JPEGs inside a RAW file, with that file's tags. */
export function jpegSource(input: Buffer | string, header: JpegHeader, tags: Tags, scale: number): Source {
  const { orientation } = tags;
  const profile = profileOf(header, tags);
  const eighth = scale <= 1 / 8 && typeof input !== 'string' ? decodeEighth(input, header) : undefined;
  if (eighth) return { input: eighth, size: { width: eighth.width, height: eighth.height }, orientation, profile };
  return { input, size: header.size, orientation, profile, isJpeg: true };
}

export async function openJpeg({ path, bytes, isWhole }: PhotoFile): Promise<Picture> {
  const header = readJpegHeader(bytes);
  if (!header) throw new Error('No frame header');
  refuseIfLarger(header.size, MOST_PIXELS);
  const tags = await readExif(bytes);
  const [xmp] = labelled(header, MARKER.app1, 'http://ns.adobe.com/xap/1.0/\0');
  return {
    size: turned(header.size, tags.orientation),
    metadata: metadataOf(tags, xmp),
    mimeType: chromiumShows(header, tags) ? 'image/jpeg' : undefined,
    source: (scale) => jpegSource(isWhole ? bytes : path, header, tags, scale),
  };
}
