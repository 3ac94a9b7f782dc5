// The JSON that Google Takeout writes beside each photo.
import { z } from 'zod';
import { type Metadata, NO_METADATA } from '../../../shared/metadata.ts';
import { personKeyword } from './keywords.ts';
import { localTime } from './localTime.ts';
import { captionOf, dateOf, positionOf } from './values.ts';

const degrees = z.union([z.number(), z.string().min(1).transform(Number)]).pipe(z.number());
/** A field that makes no sense is left out, and does not cost the photo the others. */
const position = z.object({ latitude: degrees, longitude: degrees }).optional().catch(undefined);

/** The time of taking is required: it tells a photo's record from an album's, or from any other JSON. */
const record = z.object({
  photoTakenTime: z.object({ timestamp: z.coerce.number() }),
  description: z.string().optional().catch(undefined),
  favorited: z.boolean().optional().catch(undefined),
  geoData: position,
  geoDataExif: position,
  people: z.array(z.object({ name: z.string() })).catch([]),
});

/** Any other JSON says nothing. */
export function metadataOfTakeout(json: unknown): Metadata {
  const { data } = record.safeParse(json);
  if (!data) return NO_METADATA;
  const { photoTakenTime, description, favorited, geoData, geoDataExif, people } = data;
  const date = dateOf(
    'original',
    photoTakenTime.timestamp === 0 ? undefined : localTime(photoTakenTime.timestamp * 1000),
  );
  return {
    ...NO_METADATA,
    ...(date.takenAt && { ...date, milliseconds: null, zoneGuessed: true }),
    gps: positionOf(geoData?.latitude, geoData?.longitude) ?? positionOf(geoDataExif?.latitude, geoDataExif?.longitude),
    caption: captionOf(description),
    favourite: favorited ?? null,
    keywords: people.map(({ name }) => personKeyword(name)).filter(Boolean),
  };
}
