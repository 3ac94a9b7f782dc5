import type { Metadata } from '../../../shared/metadata.ts';
import type { PhotoDate } from '../../../shared/photoDates.ts';
import { keywordOf, type Separator } from './keywords.ts';
import { cameraOf, captionOf, dateOf, lensOf, placeOf, positive, ratingOf } from './values.ts';
import type { Property, XmpDocument } from './xmpDocument.ts';

/** Where Lightroom, digiKam, Windows and Media Pro keep nested keywords, and what they put between the levels. */
export const NESTED_KEYWORDS: [Property, Separator][] = [
  ['lr:hierarchicalSubject', '|'],
  ['digiKam:TagsList', '/'],
  ['MicrosoftPhoto:LastKeywordXMP', '/'],
  ['mediapro:CatalogSets', '|'],
];

/** Every property that a rating or keywords are read from. */
export const MARK_PROPERTIES = {
  rating: ['xmp:Rating', 'acdsee:rating', 'MicrosoftPhoto:Rating', 'xmp:RatingPercent'],
  keywords: [
    'dc:subject',
    ...NESTED_KEYWORDS.map(([property]) => property),
    'MicrosoftPhoto:LastKeywordIPTC',
    'acdsee:categories',
    'acdsee:keywords',
  ],
  /** Read as `People/Name`. Regions also hold where each face is, which is not read: a writer leaves these alone. */
  people: ['mwg-rs:Regions', 'MP:RegionInfo', 'acdsee-rs:Regions', 'Iptc4xmpExt:PersonInImage'],
} satisfies Record<string, Property[]>;

export interface XmpFacts extends Pick<Metadata, 'camera' | 'lens' | 'exposure' | 'gps' | 'caption' | 'rating'> {
  dates: PhotoDate[];
  orientation: number | null;
  nestedKeywords: string[];
  /** Absent when the packet has no list, and empty when it has an empty one. */
  flatKeywords?: string[];
}

/** `28/10` or `2.8`. */
function numberOf(text: string | undefined): number | undefined {
  const [above, below = 1] = text?.split('/').map(Number) ?? [];
  return text ? above / below : undefined;
}

/** `48,51.5N`, `48,51,30N` or `-48.858`. */
function degreesOf(text = ''): number {
  const [degrees, minutes = 0, seconds = 0] = text.split(',').map(Number.parseFloat);
  return (degrees + minutes / 60 + seconds / 3600) * (/[SW]$/i.test(text) ? -1 : 1);
}

export function factsOfXmp(xmp: XmpDocument): XmpFacts {
  const text = (property: Property) => xmp.items(property)?.[0];
  const amount = (property: Property) => positive(numberOf(text(property)));
  return {
    dates: [
      dateOf('original', text('exif:DateTimeOriginal')),
      dateOf('created', text('photoshop:DateCreated')),
      dateOf('digitised', text('xmp:CreateDate')),
      dateOf('digitised', text('exif:DateTimeDigitized')),
    ],
    orientation: /^[1-8]$/.test(text('tiff:Orientation') ?? '') ? Number(text('tiff:Orientation')) : null,
    camera: cameraOf(text('tiff:Make'), text('tiff:Model')),
    lens: lensOf(text('exifEX:LensModel')) ?? lensOf(text('aux:Lens')),
    exposure: {
      seconds: amount('exif:ExposureTime'),
      fNumber: amount('exif:FNumber'),
      iso: amount('exifEX:PhotographicSensitivity') ?? amount('exif:ISOSpeedRatings'),
      focalLength: amount('exif:FocalLength'),
    },
    gps: placeOf(degreesOf(text('exif:GPSLatitude')), degreesOf(text('exif:GPSLongitude'))),
    caption: captionOf(text('dc:description')),
    rating: ratingOf(numberOf(text('xmp:Rating'))),
    nestedKeywords: NESTED_KEYWORDS.flatMap(
      ([property, separator]) => xmp.items(property)?.map((item) => keywordOf(item, separator)) ?? [],
    ),
    flatKeywords: xmp.items('dc:subject'),
  };
}
