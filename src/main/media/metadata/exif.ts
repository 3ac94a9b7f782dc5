import { isUtf8 } from 'node:buffer';
import ExifReader, { type ExpandedTags } from 'exifreader';
import { contentIdIn } from './appleNote.ts';
import { MAX_IPTC_KEYWORD_BYTES } from './keywords.ts';
import { placeNamed } from './placeNames.ts';
import { creationTimeOf, rawProfileOf } from './pngText.ts';
import { orientationOf, type Tags } from './tags.ts';
import { dateOf } from './values.ts';

type Tag = { value?: unknown; computed?: unknown } | undefined;

const IPTC_PLACE = [
  'Sub-location',
  'City',
  'Province/State',
  'Country/Primary Location Name',
  'Country/Primary Location Code',
] as const;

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

/** A keyword that was cut in the middle of a letter is UTF-8 all the same. */
function iptcKeyword(tag: Tag): string {
  const bytes = bytesOf(tag);
  const whole = bytes.toString().replace(/\uFFFD$/, '');
  return bytes.length === MAX_IPTC_KEYWORD_BYTES && !whole.includes('\uFFFD') ? whole : iptcText(tag);
}

function tagsOf({ exif = {}, iptc = {}, gps, pngText = {} }: ExpandedTags): Tags {
  // The reader's typings leave out the tags that Windows writes.
  const untyped = exif as Record<string, Tag>;
  const windows = (name: string) => bytesOf(untyped[name]).toString('utf16le');
  const png = (name: string) => (pngText as Record<string, { description: string } | undefined>)[name]?.description;
  return {
    orientation: orientationOf(exif.Orientation?.value),
    isAdobeRgb: textOf(exif.InteroperabilityIndex) === 'R03' && exif.ColorSpace?.value !== 1,
    hasMakerNote: 'MakerNote' in exif,
    contentId: textOf(exif.Make) === 'Apple' ? contentIdIn(bytesOf(untyped.MakerNote)) : undefined,
    dates: [
      dateOf('original', ...[exif.DateTimeOriginal, exif.OffsetTimeOriginal, exif.SubSecTimeOriginal].map(textOf)),
      dateOf('digitised', ...[exif.DateTimeDigitized, exif.OffsetTimeDigitized, exif.SubSecTimeDigitized].map(textOf)),
      creationTimeOf(png('Creation Time')),
      dateOf('modified', ...[exif.DateTime, exif.OffsetTime, exif.SubSecTime].map(textOf)),
    ],
    iptcDate: dateOf('created', `${iptcText(iptc['Date Created'])} ${iptcText(iptc['Time Created'])}`),
    make: textOf(exif.Make),
    model: textOf(exif.Model),
    lens: textOf(exif.LensModel),
    seconds: numberOf(exif.ExposureTime),
    fNumber: numberOf(exif.FNumber),
    iso: numberOf(exif.ISOSpeedRatings),
    focalLength: numberOf(exif.FocalLength),
    lat: gps?.Latitude,
    lon: gps?.Longitude,
    place: placeNamed(IPTC_PLACE.map((name) => iptcText(iptc[name]))),
    texts: {
      title: [iptcText(iptc['Object Name']), windows('XPTitle'), png('Title'), iptcText(iptc.Headline)],
      caption: [
        iptcText(iptc['Caption/Abstract']),
        textOf(exif.ImageDescription),
        windows('XPComment'),
        windows('XPSubject'),
        png('Description'),
      ],
      creator: [
        [iptc['By-line']].flat().map(iptcText).join('; '),
        textOf(exif.Artist),
        windows('XPAuthor'),
        png('Author'),
      ],
      copyright: [iptcText(iptc['Copyright Notice']), textOf(exif.Copyright), png('Copyright')],
    },
    rating: numberOf(untyped.Rating),
    iptcKeywords: [iptc.Keywords ?? []].flat().map(iptcKeyword),
    windowsComment: windows('XPComment'),
    windowsKeywords: windows('XPKeywords'),
    xmp: rawProfileOf(png('Raw profile type xmp')),
  };
}

/** Reads EXIF, IPTC and PNG text in this process. Tags that cannot be read cost the photo nothing else. */
export async function readExif(bytes: Buffer): Promise<Tags> {
  const includeTags = { exif: true, iptc: true, gps: true, png: true } as const;
  try {
    return tagsOf(await ExifReader.load(bytes, { expanded: true, computed: true, async: true, includeTags }));
  } catch {
    return { orientation: 1 };
  }
}
