// Sets corrected fields in an XMP packet, in a way that can be taken back.
import { CORRECTED_FIELDS, type CorrectedField, knownPartOf } from '../../../shared/corrections.ts';
import type { Metadata } from '../../../shared/metadata.ts';
import { precisionOf } from '../../../shared/photoDates.ts';
import type { Property, XmpDocument } from './xmpDocument.ts';

/** With other programs' copies, which would bring the old value back if they stayed. */
const PROPERTIES: Record<CorrectedField, Property[]> = {
  turn: ['tiff:Orientation'],
  date: ['exif:DateTimeOriginal', 'photoshop:DateCreated'],
  gps: [
    ...['Latitude', 'Longitude', 'Altitude'].flatMap((name) => [`exif:GPS${name}`, `exif:GPS${name}Ref`] as const),
    ...(['photoshop:City', 'photoshop:State', 'photoshop:Country'] as const),
    ...(['Iptc4xmpCore:Location', 'Iptc4xmpCore:CountryCode', 'Iptc4xmpExt:LocationCreated'] as const),
  ],
  title: ['dc:title', 'acdsee:caption'],
  caption: ['dc:description', 'acdsee:notes', 'tiff:ImageDescription'],
  creator: ['dc:creator', 'acdsee:author', 'tiff:Artist'],
  copyright: ['dc:rights', 'tiff:Copyright'],
  label: ['xmp:Label', 'acdsee:label', 'photoshop:LabelColor', 'digiKam:ColorLabel', 'darktable:colorlabels'],
};

/** XMP's form, `41,53.40000000N`. */
function coordinate(degrees: number, sides: 'NS' | 'EW'): string {
  const minutes = Number((Math.abs(degrees) * 60).toFixed(8));
  return `${Math.floor(minutes / 60)},${(minutes % 60).toFixed(8)}${sides[degrees < 0 ? 1 : 0]}`;
}

function setDate(xmp: XmpDocument, date: Partial<Metadata>): void {
  if (!date.takenAt) return;
  const precision = precisionOf(date);
  const fraction = date.milliseconds == null ? '' : `.${String(date.milliseconds).padStart(3, '0')}`;
  const text = knownPartOf(date.takenAt, precision) + (precision === 'time' ? fraction + (date.offset ?? '') : '');
  for (const property of PROPERTIES.date) xmp.set(property, text);
}

function setField(xmp: XmpDocument, field: CorrectedField, metadata: Partial<Metadata>): void {
  for (const property of PROPERTIES[field]) xmp.remove(property);
  const [property] = PROPERTIES[field];
  if (field === 'turn') xmp.set(property, String(metadata.orientation ?? 1));
  else if (field === 'date') setDate(xmp, metadata);
  else if (field === 'gps') {
    if (!metadata.gps) return;
    xmp.set('exif:GPSLatitude', coordinate(metadata.gps.lat, 'NS'));
    xmp.set('exif:GPSLongitude', coordinate(metadata.gps.lon, 'EW'));
  } else {
    const text = metadata[field];
    if (!text) return;
    if (field === 'label') xmp.set(property, text);
    else if (field === 'creator') xmp.set(property, { array: 'Seq', items: text.split('; ') });
    else xmp.set(property, { array: 'Alt', items: [text] });
  }
}

/** Sets these fields as `metadata` has them. One that it lacks is taken out. */
export function setMetadata(xmp: XmpDocument, metadata: Partial<Metadata>, fields: readonly CorrectedField[]): void {
  for (const field of fields) setField(xmp, field, metadata);
}

/** By field, a packet with the properties that a correction has replaced. An empty text stands for none. */
export type Replaced = Partial<Record<CorrectedField, string>>;

export interface CorrectionsToWrite {
  metadata: Partial<Metadata>;
  fields: CorrectedField[];
  /** From earlier writes. A field that is here and not in `fields` gets back what it had. */
  replaced: Replaced;
}

/** Returns what each of the fields has replaced. */
export function setCorrections(xmp: XmpDocument, { metadata, fields, replaced }: CorrectionsToWrite): Replaced {
  for (const field of CORRECTED_FIELDS) {
    const packet = replaced[field];
    if (packet !== undefined && !fields.includes(field)) xmp.restore(PROPERTIES[field], packet);
  }
  const nowReplaced = fields.map((field) => [field, replaced[field] ?? xmp.excerpt(PROPERTIES[field])]);
  setMetadata(xmp, metadata, fields);
  return Object.fromEntries(nowReplaced);
}
