// ExifTool knows every maker's RAW. It starts on first use, and ends when idle or when this process does.
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { ExifTool } from 'exiftool-vendored';
import { TesseraError } from '../../../shared/errors.ts';
import type { Size } from '../size.ts';
import { orientationOf, type Tags } from './tags.ts';

export interface ExifToolTags extends Tags {
  size?: Size;
  xmp?: Buffer;
  /** For the formats that state it truly. A shorter file was cut. */
  sensorDataEnd?: number;
  /** Only for a DNG, whose sensor data can itself be a plain JPEG. */
  dngPreviewStarts?: number[];
}

const exiftool = new ExifTool({ maxProcs: 1, useMWG: false });

/** A `#` asks for the number in place of its description. Only IFD0's orientation is the photo's. */
const WANTED = `IFD0:Orientation# CanonRaw:Rotation# InteropIndex# ImageSize# DefaultCropSize# DNGVersion
  DateTimeOriginal OffsetTimeOriginal CreateDate OffsetTimeDigitized IPTC:DateCreated IPTC:TimeCreated Make Model
  LensModel LensID ExposureTime# FNumber# ISO# FocalLength# Composite:GPSLatitude# Composite:GPSLongitude#
  ImageDescription Caption-Abstract EXIF:Rating IPTC:Keywords PreviewImageStart JpgFromRawStart OtherImageStart XMP
  FileType StripOffsets StripByteCounts`;
/** `-G4` also lists a tag's other copies, as `Copy1:Name`: a DNG has a start for each of its previews. */
const ARGUMENTS = ['-b', '-G4', ...WANTED.split(/\s+/).map((tag) => `-${tag}`)];

const ORIENTATION_OF_ANGLE: Record<number, number> = { 90: 6, 180: 3, 270: 8 };

async function run(path: string): Promise<Record<string, unknown>> {
  if (/\p{Cc}/u.test(path)) return runOnLink(path);
  const found = await exiftool.readRaw(path, { readArgs: ARGUMENTS }).catch((error: Error) => {
    throw new TesseraError('unreadable', `ExifTool, which reads this format, failed: ${error.message}`);
  });
  const copies = Object.entries(found).filter(([name]) => name.startsWith('Copy'));
  // Under its bare name, a tag is its main copy, or any other if that lies outside the group that was asked for.
  const bare = [...copies, ...Object.entries(found).filter(([name]) => !name.startsWith('Copy'))];
  return Object.fromEntries([...copies, ...bare.map(([name, value]) => [name.replace(/^\w*:/, ''), value])]);
}

/** ExifTool takes its arguments a line each, so a name with a line break reaches it as a link. */
async function runOnLink(path: string) {
  const folder = await mkdtemp(join(tmpdir(), 'tessera-'));
  const link = join(folder, `photo${extname(path).replace(/\p{Cc}/gu, '')}`);
  return symlink(resolve(path), link)
    .then(() => run(link))
    .finally(() => rm(folder, { recursive: true }));
}

export async function readWithExifTool(path: string): Promise<ExifToolTags> {
  const found = await run(path);
  const text = (name: string) => found[name]?.toString();
  const number = (name: string) => (name in found ? Number(found[name]) : undefined);
  const [width, height] = (text('DefaultCropSize') ?? text('ImageSize') ?? '')
    .split(' ')
    .map((side) => Math.round(+side));
  const last = (name: string) => Number(text(name)?.split(' ').at(-1) ?? 0);
  const xmp = text('XMP') ?? '';
  return {
    orientation: orientationOf(found.Orientation ?? ORIENTATION_OF_ANGLE[number('Rotation') ?? 0]),
    isAdobeRgb: found.InteropIndex === 'R03',
    original: text('DateTimeOriginal'),
    originalOffset: text('OffsetTimeOriginal'),
    digitised: text('CreateDate'),
    digitisedOffset: text('OffsetTimeDigitized'),
    iptcDate: text('DateCreated'),
    iptcTime: text('TimeCreated'),
    make: text('Make'),
    model: text('Model'),
    lens: text('LensModel') || text('LensID'),
    seconds: number('ExposureTime'),
    fNumber: number('FNumber'),
    iso: number('ISO'),
    focalLength: number('FocalLength'),
    lat: number('GPSLatitude'),
    lon: number('GPSLongitude'),
    description: text('ImageDescription'),
    iptcCaption: text('Caption-Abstract'),
    rating: number('Rating'),
    keywords: [found.Keywords ?? []].flat().map(String),
    size: width > 0 && height > 0 ? { width, height } : undefined,
    xmp: xmp.startsWith('base64:') ? Buffer.from(xmp.slice('base64:'.length), 'base64') : Buffer.from(xmp),
    sensorDataEnd: /^(ARW|CR2|DNG|NEF)$/.test(text('FileType') ?? '')
      ? last('StripOffsets') + last('StripByteCounts')
      : undefined,
    dngPreviewStarts:
      'DNGVersion' in found
        ? Object.keys(found)
            .filter((name) => name.endsWith('Start'))
            .map((name) => Number(found[name]))
        : undefined,
  };
}
