// Decides between a file's EXIF, IPTC and XMP, which often disagree.
import { type Metadata, NO_METADATA } from '../../../shared/metadata.ts';
import { strongestDate } from '../../../shared/photoDates.ts';
import { combineKeywords } from './keywords.ts';
import { cameraOf, captionOf, dateOf, lensOf, placeOf, positive, ratingOf } from './values.ts';
import { factsOfXmp, type XmpFacts } from './xmp.ts';
import { XmpDocument } from './xmpDocument.ts';

/** A file's EXIF and IPTC, as either reader found them. */
export interface Tags {
  /** 1 to 8. */
  orientation: number;
  /** Cameras set to Adobe RGB embed no profile: they write the interoperability index `R03`. */
  isAdobeRgb?: boolean;
  original?: string;
  originalOffset?: string;
  digitised?: string;
  digitisedOffset?: string;
  iptcDate?: string;
  iptcTime?: string;
  make?: string;
  model?: string;
  lens?: string;
  seconds?: number;
  fNumber?: number;
  iso?: number;
  focalLength?: number;
  lat?: number;
  lon?: number;
  description?: string;
  iptcCaption?: string;
  rating?: number;
  keywords?: string[];
}

export const orientationOf = (value: unknown) => (typeof value === 'number' && value >= 1 && value <= 8 ? value : 1);

/** A packet may be padded, or follow stray bytes. One that does not parse costs the photo nothing else. */
function embeddedFacts(packet: Buffer | undefined): XmpFacts | undefined {
  const [xml] = /<(\w+:(?:xmpmeta|xapmeta|RDF))\b.*<\/\1>/s.exec(packet?.toString() ?? '') ?? [];
  try {
    return xml ? factsOfXmp(new XmpDocument(xml)) : undefined;
  } catch {
    return undefined;
  }
}

export function metadataOf(tags: Tags, packet?: Buffer): Metadata {
  return combine(tags, embeddedFacts(packet));
}

/** EXIF is trusted for what the camera knew, and XMP for what a person added. */
export function combine(tags: Tags, xmp: XmpFacts | undefined): Metadata {
  const dates = [
    dateOf('original', tags.original, tags.originalOffset),
    dateOf('digitised', tags.digitised, tags.digitisedOffset),
    ...(xmp?.dates ?? []),
    dateOf('created', `${tags.iptcDate} ${tags.iptcTime ?? ''}`),
  ];
  const amount = (name: keyof Metadata['exposure']) => positive(tags[name]) ?? xmp?.exposure[name] ?? null;
  return {
    ...NO_METADATA,
    ...strongestDate(dates),
    orientation: tags.orientation,
    camera: cameraOf(tags.make, tags.model) ?? xmp?.camera ?? null,
    lens: lensOf(tags.lens) ?? xmp?.lens ?? null,
    exposure: {
      seconds: amount('seconds'),
      fNumber: amount('fNumber'),
      iso: amount('iso'),
      focalLength: amount('focalLength'),
    },
    gps: placeOf(tags.lat, tags.lon) ?? xmp?.gps ?? null,
    caption: xmp?.caption ?? captionOf(tags.iptcCaption) ?? captionOf(tags.description),
    rating: xmp?.rating ?? ratingOf(tags.rating),
    favourite: null,
    keywords: combineKeywords(xmp?.nestedKeywords ?? [], [...(xmp?.flatKeywords ?? []), ...(tags.keywords ?? [])]),
  };
}
