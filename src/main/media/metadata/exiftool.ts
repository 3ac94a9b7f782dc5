// ExifTool knows every maker's RAW. It starts on first use, and ends when idle or when this process does.
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { ExifTool } from 'exiftool-vendored';
import { TesseraError } from '../../../shared/errors.ts';
import { type PhotoDate, strongestDate } from '../../../shared/photoDates.ts';
import type { Size } from '../size.ts';
import { placeNamed } from './placeNames.ts';
import { orientationOf, type Tags } from './tags.ts';
import { dateOf } from './values.ts';

export interface ExifToolTags extends Tags {
  size?: Size;
  /** For the formats that state it truly. A shorter file was cut. */
  sensorDataEnd?: number;
  /** Only for a DNG, whose sensor data can itself be a plain JPEG. */
  dngPreviewStarts?: number[];
}

const exiftool = new ExifTool({ maxProcs: 1, useMWG: false });

/** Where makers keep the time of taking: as one tag, or as a date and a time. */
const MAKER_DATES = [
  ['DateTimeOriginal'],
  ['SonyDateTime'],
  ['YearCreated', 'MonthDayCreated', 'TimeCreated'],
  ['MinoltaDate', 'MinoltaTime'],
  ['Date', 'Time'],
];

const IPTC_PLACE = [
  'Sub-location',
  'City',
  'Province-State',
  'Country-PrimaryLocationName',
  'Country-PrimaryLocationCode',
];

/** A `#` asks for the number in place of its description. Only IFD0's orientation is the photo's. */
const WANTED = `IFD0:Orientation# CanonRaw:Rotation# InteropIndex# ImageSize# DefaultCropSize# DNGVersion
  DateTimeOriginal OffsetTimeOriginal CreateDate OffsetTimeDigitized IPTC:DateCreated IPTC:TimeCreated Make Model
  LensModel LensID ExposureTime# FNumber# ISO# FocalLength# Composite:GPSLatitude# Composite:GPSLongitude#
  ImageDescription Caption-Abstract EXIF:Rating IPTC:Keywords PreviewImageStart JpgFromRawStart OtherImageStart XMP
  FileType StripOffsets StripByteCounts TileOffsets TileByteCounts SubSecTimeOriginal SubSecTimeDigitized EXIF:ModifyDate
  OffsetTime SubSecTime ObjectName IPTC:Headline By-line CopyrightNotice Artist EXIF:Copyright XPTitle XPComment XPSubject
  XPAuthor XPKeywords ${IPTC_PLACE.map((name) => `IPTC:${name}`).join(' ')}`.split(/\s+/);

const ORIENTATION_OF_ANGLE: Record<number, number> = { 90: 6, 180: 3, 270: 8 };

async function run(path: string, tags: string[]): Promise<Record<string, unknown>> {
  if (/\p{Cc}/u.test(path)) return runOnLink(path, tags);
  // `-G4` also lists a tag's other copies, as `Copy1:Name`: a DNG has a start for each of its previews.
  const readArgs = ['-b', '-G4', ...tags.map((tag) => `-${tag}`)];
  const found = await exiftool.readRaw(path, { readArgs }).catch((error: Error) => {
    throw new TesseraError('unreadable', `ExifTool, which reads this format, failed: ${error.message}`);
  });
  const copies = Object.entries(found).filter(([name]) => name.startsWith('Copy'));
  // Under its bare name, a tag is its main copy, or any other if that lies outside the group that was asked for.
  const bare = [...copies, ...Object.entries(found).filter(([name]) => !name.startsWith('Copy'))];
  return Object.fromEntries([...copies, ...bare.map(([name, value]) => [name.replace(/^\w*:/, ''), value])]);
}

/** ExifTool takes its arguments a line each, so a name with a line break reaches it as a link. */
async function runOnLink(path: string, tags: string[]) {
  const folder = await mkdtemp(join(tmpdir(), 'tessera-'));
  const link = join(folder, `photo${extname(path).replace(/\p{Cc}/gu, '')}`);
  return symlink(resolve(path), link)
    .then(() => run(link, tags))
    .finally(() => rm(folder, { recursive: true }));
}

/** For a file with no standard date. Trail cameras and early digital cameras keep theirs in a block of their own. */
export async function readMakerDate(path: string): Promise<PhotoDate> {
  const found = await run(path, [...MAKER_DATES.flat().map((name) => `MakerNotes:${name}`), 'APP12:DateTimeOriginal']);
  const texts = MAKER_DATES.map((names) => names.map((name) => found[name] ?? '').join(' '));
  // Kodak's year is a tag of its own.
  return strongestDate(texts.map((text) => dateOf('maker', text.replace(/^(\d{4}) (?=\d\d:)/, '$1:'))));
}

/** What a camera has put into a video beside the container's own tags. */
export async function readCameraTagsOfVideo(path: string): Promise<Partial<Tags>> {
  const names = `DateTimeOriginal OffsetTimeOriginal CreationDateValue Make Model DeviceManufacturer DeviceModelName
    LensModel Composite:GPSLatitude# Composite:GPSLongitude#`;
  const found = await run(path, names.split(/\s+/));
  const text = (name: string) => found[name]?.toString();
  return {
    dates: [dateOf('original', text('DateTimeOriginal') ?? text('CreationDateValue'), text('OffsetTimeOriginal'))],
    make: text('Make') ?? text('DeviceManufacturer'),
    model: text('Model') ?? text('DeviceModelName'),
    lens: text('LensModel'),
    lat: Number(found.GPSLatitude),
    lon: Number(found.GPSLongitude),
  };
}

/** The end of the furthest strip or tile of the main picture, or of any tiled one. */
function dataEndOf(found: Record<string, unknown>): number {
  const numbers = (name: string) =>
    String(found[name] ?? 0)
      .split(' ')
      .map(Number);
  return ['StripOffsets', ...Object.keys(found).filter((name) => name.endsWith('TileOffsets'))]
    .flatMap((name) => {
      const lengths = numbers(name.replace('Offsets', 'ByteCounts'));
      return numbers(name).map((offset, index) => offset + lengths[index]);
    })
    .reduce((furthest, end) => Math.max(furthest, end || 0), 0);
}

export async function readWithExifTool(path: string): Promise<ExifToolTags> {
  const found = await run(path, WANTED);
  const text = (name: string) => found[name]?.toString();
  const number = (name: string) => (name in found ? Number(found[name]) : undefined);
  const [width, height] = (text('DefaultCropSize') ?? text('ImageSize') ?? '')
    .split(' ')
    .map((side) => Math.round(+side));
  const list = (name: string) => [found[name] ?? []].flat().map(String);
  const xmp = text('XMP') ?? '';
  return {
    orientation: orientationOf(found.Orientation ?? ORIENTATION_OF_ANGLE[number('Rotation') ?? 0]),
    isAdobeRgb: found.InteropIndex === 'R03',
    dates: [
      dateOf('original', ...['DateTimeOriginal', 'OffsetTimeOriginal', 'SubSecTimeOriginal'].map(text)),
      dateOf('digitised', ...['CreateDate', 'OffsetTimeDigitized', 'SubSecTimeDigitized'].map(text)),
      dateOf('modified', ...['ModifyDate', 'OffsetTime', 'SubSecTime'].map(text)),
    ],
    iptcDate: dateOf('created', `${text('DateCreated')} ${text('TimeCreated') ?? ''}`),
    make: text('Make'),
    model: text('Model'),
    lens: text('LensModel') || text('LensID'),
    seconds: number('ExposureTime'),
    fNumber: number('FNumber'),
    iso: number('ISO'),
    focalLength: number('FocalLength'),
    lat: number('GPSLatitude'),
    lon: number('GPSLongitude'),
    place: placeNamed(IPTC_PLACE.map(text)),
    texts: {
      title: ['ObjectName', 'XPTitle', 'Headline'].map(text),
      caption: ['Caption-Abstract', 'ImageDescription', 'XPComment', 'XPSubject'].map(text),
      creator: [list('By-line').join('; '), text('Artist'), text('XPAuthor')],
      copyright: ['CopyrightNotice', 'Copyright'].map(text),
    },
    rating: number('Rating'),
    iptcKeywords: list('Keywords'),
    windowsComment: text('XPComment'),
    windowsKeywords: text('XPKeywords'),
    size: width > 0 && height > 0 ? { width, height } : undefined,
    xmp: xmp.startsWith('base64:') ? Buffer.from(xmp.slice('base64:'.length), 'base64') : Buffer.from(xmp),
    sensorDataEnd: /^(ARW|CR2|DNG|NEF)$/.test(text('FileType') ?? '') ? dataEndOf(found) : undefined,
    dngPreviewStarts:
      'DNGVersion' in found
        ? Object.keys(found)
            .filter((name) => name.endsWith('Start'))
            .map((name) => Number(found[name]))
        : undefined,
  };
}
