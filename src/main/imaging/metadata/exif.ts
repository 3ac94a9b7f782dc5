import { isUtf8 } from 'node:buffer';
import ExifReader, { type ExpandedTags } from 'exifreader';
import { orientationOf, type Tags } from './tags.ts';

type Tag = { value?: unknown; computed?: unknown } | undefined;

const latin = new TextDecoder('windows-1252');

function textOf(tag: Tag): string | undefined {
  const [first] = [tag?.computed].flat();
  return typeof first === 'string' ? first : undefined;
}

function numberOf(tag: Tag): number | undefined {
  const [first] = [tag?.computed].flat();
  return typeof first === 'number' ? first : undefined;
}

const bytesOf = (tag: Tag) => Buffer.from(Array.isArray(tag?.value) ? tag.value : []);

/** IPTC's statement of its character set is often missing or wrong, while UTF-8 is hardly ever valid by chance. */
function iptcText(tag: Tag): string {
  const bytes = bytesOf(tag);
  return isUtf8(bytes) ? bytes.toString() : latin.decode(bytes);
}

function tagsOf({ exif = {}, iptc = {}, gps }: ExpandedTags): Tags {
  // The reader's typings leave out the tags that Windows writes.
  const { Rating, XPKeywords } = exif as Record<string, Tag>;
  return {
    orientation: orientationOf(exif.Orientation?.value),
    isAdobeRgb: textOf(exif.InteroperabilityIndex) === 'R03' && exif.ColorSpace?.value !== 1,
    original: textOf(exif.DateTimeOriginal),
    originalOffset: textOf(exif.OffsetTimeOriginal),
    digitised: textOf(exif.DateTimeDigitized),
    digitisedOffset: textOf(exif.OffsetTimeDigitized),
    iptcDate: iptcText(iptc['Date Created']),
    iptcTime: iptcText(iptc['Time Created']),
    make: textOf(exif.Make),
    model: textOf(exif.Model),
    lens: textOf(exif.LensModel),
    seconds: numberOf(exif.ExposureTime),
    fNumber: numberOf(exif.FNumber),
    iso: numberOf(exif.ISOSpeedRatings),
    focalLength: numberOf(exif.FocalLength),
    lat: gps?.Latitude,
    lon: gps?.Longitude,
    description: textOf(exif.ImageDescription),
    iptcCaption: iptcText(iptc['Caption/Abstract']),
    rating: numberOf(Rating),
    keywords: [...[iptc.Keywords].flat().map(iptcText), ...bytesOf(XPKeywords).toString('utf16le').split(';')],
  };
}

/** Reads EXIF and IPTC in this process. Tags that cannot be read cost the photo nothing else. */
export async function readExif(bytes: Buffer): Promise<Tags> {
  const includeTags = { exif: true, iptc: true, gps: true } as const;
  try {
    return tagsOf(await ExifReader.load(bytes, { expanded: true, computed: true, async: true, includeTags }));
  } catch {
    return { orientation: 1 };
  }
}
