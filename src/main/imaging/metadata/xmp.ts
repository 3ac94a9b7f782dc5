import type { Metadata } from '../../../shared/metadata.ts';
import { keywordOf, type Separator } from './keywords.ts';
import { cameraOf, captionOf, lensOf, type Moment, momentOf, placeOf, positive, ratingOf } from './values.ts';
import type { Property, XmpDocument } from './xmpDocument.ts';

/** Where Lightroom, digiKam, Windows and Media Pro keep nested keywords, and what they put between the levels. */
export const NESTED_KEYWORDS: [Property, Separator][] = [
  ['lr:hierarchicalSubject', '|'],
  ['digiKam:TagsList', '/'],
  ['MicrosoftPhoto:LastKeywordXMP', '/'],
  ['mediapro:CatalogSets', '|'],
];

export interface XmpFacts extends Pick<Metadata, 'camera' | 'lens' | 'exposure' | 'gps' | 'caption' | 'rating'> {
  taken?: Moment;
  /** When the file was made, which for a scan is long after the photo. */
  created?: Moment;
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
    taken: momentOf(text('exif:DateTimeOriginal')) ?? momentOf(text('photoshop:DateCreated')),
    created: momentOf(text('xmp:CreateDate')) ?? momentOf(text('exif:DateTimeDigitized')),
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
