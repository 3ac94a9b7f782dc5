// Decides between a file's EXIF, IPTC and XMP, which often disagree.
import type { Metadata } from '../../../shared/metadata.ts';
import { type PhotoDate, strongestDate } from '../../../shared/photoDates.ts';
import { combineKeywords, keywordOf, withoutSpoiltCopies } from './keywords.ts';
import { cameraOf, captionOf, creditOf, firstOf, lensOf, positionOf, positive, ratingOf } from './values.ts';
import { factsOfXmp, type Texts, type XmpFacts } from './xmp.ts';
import { XmpDocument } from './xmpDocument.ts';

/** A file's EXIF, IPTC and PNG text, as either reader found them. */
export interface Tags {
  /** 1 to 8. */
  orientation: number;
  /** Cameras set to Adobe RGB embed no profile: they write the interoperability index `R03`. */
  isAdobeRgb?: boolean;
  hasMakerNote?: boolean;
  contentId?: string;
  dates?: PhotoDate[];
  iptcDate?: PhotoDate;
  make?: string;
  model?: string;
  lens?: string;
  seconds?: number;
  fNumber?: number;
  iso?: number;
  focalLength?: number;
  lat?: number;
  lon?: number;
  place?: Metadata['placeInFile'];
  texts?: Texts;
  rating?: number;
  iptcKeywords?: string[];
  windowsKeywords?: string;
  windowsComment?: string;
  /** An XMP packet that came with the tags. */
  xmp?: Buffer;
}

export const orientationOf = (value: unknown) => (typeof value === 'number' && value >= 1 && value <= 8 ? value : 1);

/**
 * A packet may follow stray bytes, and be followed by the tail of a longer one that it was written over.
 * One that does not parse costs the photo nothing else.
 */
function parsePacket(packet: Buffer | undefined): XmpDocument[] {
  const text = packet?.toString() ?? '';
  const root = /<(\w+:(?:xmpmeta|xapmeta|RDF))\b/.exec(text);
  if (!root) return [];
  const closing = `</${root[1]}>`;
  try {
    return [new XmpDocument(text.slice(root.index, text.indexOf(closing, root.index) + closing.length))];
  } catch {
    return [];
  }
}

/** Where packets disagree, the first wins. */
export function metadataOf(tags: Tags, packets: (Buffer | undefined)[] = []): Metadata {
  const documents = [...packets, tags.xmp].flatMap(parsePacket);
  return combine(tags, documents[0] && factsOfXmp(documents.reduce((all, next) => all.extend(next))));
}

function textsOf(tags: Tags, xmp: XmpFacts | undefined): Pick<Metadata, keyof Texts> {
  const offered = (field: keyof Texts) => [...(xmp?.texts[field] ?? []), ...(tags.texts?.[field] ?? [])];
  const title = firstOf(offered('title'), captionOf);
  const caption = firstOf(offered('caption'), captionOf);
  return {
    title,
    // Windows copies the title into the caption's tags, and keeps what was typed as a comment in its own.
    caption: (caption === title && captionOf(tags.windowsComment)) || caption,
    creator: firstOf(offered('creator'), creditOf),
    copyright: firstOf(offered('copyright'), creditOf),
  };
}

function keywordsOf({ iptcKeywords = [], windowsKeywords = '' }: Tags, xmp: XmpFacts | undefined): string[] {
  const { nested = [], flat = [] } = xmp?.keywords ?? {};
  const iptc = withoutSpoiltCopies(iptcKeywords, [...nested, ...flat.map((text) => keywordOf(text))]);
  return combineKeywords(nested, [...flat, ...iptc, ...windowsKeywords.split(';')]);
}

/** EXIF is trusted for what the camera knew, and XMP for what a person added. */
export function combine(tags: Tags, xmp: XmpFacts | undefined): Metadata {
  const amount = (name: keyof Metadata['exposure']) => positive(tags[name]) ?? xmp?.exposure[name] ?? null;
  const placeInFile = xmp?.placeInFile ?? tags.place;
  return {
    ...strongestDate([tags.dates ?? [], xmp?.dates ?? [], tags.iptcDate ?? []].flat()),
    orientation: tags.orientation,
    camera: cameraOf(tags.make, tags.model) ?? xmp?.camera ?? null,
    lens: lensOf(tags.lens) ?? xmp?.lens ?? null,
    exposure: {
      seconds: amount('seconds'),
      fNumber: amount('fNumber'),
      iso: amount('iso'),
      focalLength: amount('focalLength'),
    },
    gps: positionOf(tags.lat, tags.lon) ?? xmp?.gps ?? null,
    ...(placeInFile && { placeInFile }),
    ...textsOf(tags, xmp),
    label: xmp?.label ?? null,
    rating: xmp?.rating ?? ratingOf(tags.rating),
    favourite: null,
    picked: xmp?.picked ?? null,
    keywords: keywordsOf(tags, xmp),
    faces: xmp?.faces ?? null,
    ...(tags.contentId && { contentId: tags.contentId }),
  };
}
