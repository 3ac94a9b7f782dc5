// What an exported file says of itself. Nothing is copied from its source: it holds only what is written here.
import { captureTimeOf, type Metadata } from '../../../shared/metadata.ts';
import type { Place, Position } from '../../../shared/places.ts';
import { setMetadata } from './xmpCorrections.ts';
import { type Property, XmpDocument } from './xmpDocument.ts';
import { setMarks } from './xmpMarks.ts';

/** The marks and private facts that the user lets out. They never fall back on what the source says. */
export interface Disclosed {
  rating: number;
  keywords: string[];
  people: string[];
  gps: Position | null;
  place: Place | null;
}

export const NOTHING_DISCLOSED: Disclosed = { rating: 0, keywords: [], people: [], gps: null, place: null };

const stated = (tags: Record<string, string | null | undefined>) =>
  Object.fromEntries(Object.entries(tags).filter((tag): tag is [string, string] => Boolean(tag[1])));

/** libvips spells other letters in ASCII. XMP then has the text alone, and whole. */
const ifPlain = (text: string | null) => (text && /^[ -~]{0,1000}$/.test(text) ? text : null);

/** libvips takes a last bracket for a note of its own and cuts it off, so `iPhone SE (3rd generation)` gets another. */
const exifTexts = (tags: Parameters<typeof stated>[0]) =>
  Object.fromEntries(Object.entries(stated(tags)).map(([name, text]) => [name, text.replace(/\)$/, ') ()')]));

/** As degrees, minutes and seconds. */
function exifCoordinate(degrees: number): string {
  const microMinutes = Math.round(Math.abs(degrees) * 60e6);
  return `${Math.floor(microMinutes / 60e6)}/1 ${microMinutes % 60e6}/1000000 0/1`;
}

const exifPosition = ({ lat, lon }: Position) => ({
  GPSLatitudeRef: lat < 0 ? 'S' : 'N',
  GPSLatitude: exifCoordinate(lat),
  GPSLongitudeRef: lon < 0 ? 'W' : 'E',
  GPSLongitude: exifCoordinate(lon),
});

/** By directory, as sharp takes them. */
export function exifForExport(metadata: Metadata, { gps }: Disclosed) {
  const { takenAt, milliseconds, offset, camera, lens, creator, copyright } = metadata;
  const date = takenAt?.replaceAll('-', ':').replace('T', ' ');
  // A date from a name must not become a capture time, by which the export would outrank its source as a duplicate.
  const [DateTimeOriginal, DateTime] = captureTimeOf(metadata) ? [date] : [undefined, date];
  const SubSecTimeOriginal = DateTimeOriginal && milliseconds?.toString().padStart(3, '0');
  return {
    IFD0: exifTexts({ Model: camera, DateTime, Artist: ifPlain(creator), Copyright: ifPlain(copyright) }),
    IFD2: exifTexts({ DateTimeOriginal, SubSecTimeOriginal, OffsetTimeOriginal: offset, LensModel: lens }),
    ...(gps && { IFD3: exifPosition(gps) }),
  };
}

/** With `withExif`, it also holds what EXIF would, for a format that gets none. */
export function xmpForExport(metadata: Metadata, disclosed: Disclosed, { withExif = false } = {}): string {
  const { rating, keywords, people, gps, place } = disclosed;
  const xmp = new XmpDocument();
  setMetadata(xmp, metadata, ['title', 'caption', 'creator', 'copyright']);
  if (withExif) setMetadata(xmp, { ...metadata, gps, takenAt: captureTimeOf(metadata) }, ['date', 'gps']);
  if (rating !== 0 || keywords.length > 0) setMarks(xmp, rating, keywords);
  if (people.length > 0) xmp.set('Iptc4xmpExt:PersonInImage', { array: 'Bag', items: people });
  const texts = {
    'photoshop:City': place?.city,
    'photoshop:State': place?.region,
    'photoshop:Country': place?.country,
    ...(withExif && { 'tiff:Model': metadata.camera, 'exifEX:LensModel': metadata.lens }),
  };
  for (const [property, text] of Object.entries(stated(texts))) xmp.set(property as Property, text);
  return xmp.toString();
}
