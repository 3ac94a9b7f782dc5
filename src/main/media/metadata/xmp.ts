import { COLOUR_LABELS } from '../../../shared/corrections.ts';
import type { Metadata } from '../../../shared/metadata.ts';
import type { PhotoDate } from '../../../shared/photoDates.ts';
import { placeOfXmp } from './placeNames.ts';
import { cameraOf, dateOf, firstOf, lensOf, positionOf, positive, ratingOf, starsOfPercent, textOf } from './values.ts';
import type { Property, XmpDocument } from './xmpDocument.ts';
import { withFlag } from './xmpFlags.ts';
import { keywordsOfXmp } from './xmpKeywords.ts';
import { facesOfXmp } from './xmpRegions.ts';

const STARS: Property[] = ['xmp:Rating', 'acdsee:rating'];
const PERCENTS: Property[] = ['MicrosoftPhoto:Rating', 'xmp:RatingPercent'];

/** These two number their colour labels. */
const DIGIKAM_LABELS = [null, 'Red', 'Orange', 'Yellow', 'Green', 'Blue', 'Purple', 'Grey', 'Black', 'White'];
const DARKTABLE_LABELS = COLOUR_LABELS;

/** All that a source offers for each text, best first. Any may be missing, or a camera's filler. */
export type Texts = Record<'title' | 'caption' | 'creator' | 'copyright', (string | undefined)[]>;

export interface XmpFacts
  extends Pick<
    Metadata,
    'orientation' | 'camera' | 'lens' | 'exposure' | 'gps' | 'placeInFile' | 'label' | 'rating' | 'picked' | 'faces'
  > {
  dates: PhotoDate[];
  texts: Texts;
  keywords: ReturnType<typeof keywordsOfXmp>;
}

/** `28/10` or `2.8`. */
function numberOf(text: string | undefined): number | undefined {
  const [above, below = 1] = text?.split('/').map(Number) ?? [];
  return text ? above / below : undefined;
}

/** `48,51.5N`, `48,51,30N` or `-48.858`. Apple Photos writes `48.858`, and the hemisphere apart. */
function degreesOf(text = '', hemisphere = ''): number {
  const [degrees, minutes = 0, seconds = 0] = text.split(',').map(Number.parseFloat);
  const side = /[NSEW]$/i.exec(text)?.[0] ?? (text.startsWith('-') ? 'S' : hemisphere);
  return (Math.abs(degrees) + minutes / 60 + seconds / 3600) * (/^[SW]/i.test(side) ? -1 : 1);
}

export function factsOfXmp(xmp: XmpDocument): XmpFacts {
  const text = (property: Property) => xmp.items(property)?.[0]?.trim();
  const number = (property: Property) => numberOf(text(property));
  const amount = (property: Property) => positive(number(property));
  const degrees = (property: Property) => degreesOf(text(property), text(`${property}Ref`));
  const orientation = text('tiff:Orientation') ?? '';
  return {
    dates: [
      dateOf('original', text('exif:DateTimeOriginal')),
      dateOf('created', text('photoshop:DateCreated')),
      dateOf('digitised', text('xmp:CreateDate')),
      dateOf('digitised', text('exif:DateTimeDigitized')),
      dateOf('modified', text('xmp:ModifyDate')),
    ],
    orientation: /^[1-8]$/.test(orientation) ? Number(orientation) : null,
    camera: cameraOf(text('tiff:Make'), text('tiff:Model')),
    lens: lensOf(text('exifEX:LensModel')) ?? lensOf(text('aux:Lens')),
    exposure: {
      seconds: amount('exif:ExposureTime'),
      fNumber: amount('exif:FNumber'),
      iso: amount('exifEX:PhotographicSensitivity') ?? amount('exif:ISOSpeedRatings'),
      focalLength: amount('exif:FocalLength'),
    },
    gps: positionOf(degrees('exif:GPSLatitude'), degrees('exif:GPSLongitude')),
    placeInFile: placeOfXmp(xmp),
    texts: {
      // ACDSee's caption is a line, and its notes are what others call a caption.
      title: [text('dc:title'), text('acdsee:caption'), text('photoshop:Headline')],
      caption: [text('dc:description'), text('acdsee:notes'), text('tiff:ImageDescription')],
      creator: [xmp.items('dc:creator')?.join('; '), text('acdsee:author'), text('tiff:Artist')],
      copyright: [text('dc:rights'), text('tiff:Copyright')],
    },
    label:
      textOf(text('xmp:Label')) ??
      textOf(text('acdsee:label')) ??
      DIGIKAM_LABELS[number('digiKam:ColorLabel') ?? 0] ??
      DARKTABLE_LABELS[number('darktable:colorlabels') ?? -1] ??
      null,
    ...withFlag(xmp, firstOf([...STARS.map(number), ...PERCENTS.map(number).map(starsOfPercent)], ratingOf)),
    keywords: keywordsOfXmp(xmp),
    faces: facesOfXmp(xmp),
  };
}
