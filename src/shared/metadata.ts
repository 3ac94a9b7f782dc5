import type { Exposure } from './contract/photos.ts';

/** What a file, or a sidecar beside it, says about a photo. Null and empty mean that it says nothing. */
export interface Metadata {
  /** Wall-clock time, as `2024-06-01T14:03:00`. */
  takenAt: string | null;
  offset: string | null;
  /** The source gave only a moment in UTC, as Takeout does, which is shown in this computer's zone. */
  zoneGuessed?: true;
  camera: string | null;
  lens: string | null;
  exposure: Exposure;
  gps: { lat: number; lon: number } | null;
  caption: string | null;
  /** 0 to 5, or -1 for rejected. */
  rating: number | null;
  favourite: boolean | null;
  /** A nested keyword reads `Places/Rome`. */
  keywords: string[];
  /** An XMP sidecar lists all of a photo's keywords: one that it leaves out was removed. */
  keywordsComplete?: true;
}

export const NO_METADATA: Readonly<Metadata> = {
  takenAt: null,
  offset: null,
  camera: null,
  lens: null,
  exposure: { seconds: null, fNumber: null, iso: null, focalLength: null },
  gps: null,
  caption: null,
  rating: null,
  favourite: null,
  keywords: [],
};

/** No time zone is further than this from UTC. */
const WIDEST_OFFSET_MS = 14 * 3_600_000;

function laterDate(base: Metadata, later: Metadata): Pick<Metadata, 'takenAt' | 'offset' | 'zoneGuessed'> {
  const { takenAt, offset, zoneGuessed } = later.takenAt === null || isSameMoment(base, later) ? base : later;
  const agreed = base.takenAt === later.takenAt && !later.zoneGuessed;
  return { takenAt, offset: offset ?? (agreed ? base.offset : null), ...(zoneGuessed && { zoneGuessed }) };
}

/** A guessed zone gives way to the camera's own clock, unless someone has moved the photo to another day. */
function isSameMoment(base: Metadata, later: Metadata): boolean {
  if (!later.zoneGuessed || base.takenAt === null) return false;
  const apart = Date.parse(`${base.takenAt}Z`) - Date.parse(`${later.takenAt}${later.offset}`);
  return Math.abs(apart) <= WIDEST_OFFSET_MS;
}

/** Lays what a sidecar says over what the file, or a weaker sidecar, says. */
export function mergeMetadata(base: Metadata, later: Metadata): Metadata {
  return {
    ...laterDate(base, later),
    camera: later.camera ?? base.camera,
    lens: later.lens ?? base.lens,
    exposure: {
      seconds: later.exposure.seconds ?? base.exposure.seconds,
      fNumber: later.exposure.fNumber ?? base.exposure.fNumber,
      iso: later.exposure.iso ?? base.exposure.iso,
      focalLength: later.exposure.focalLength ?? base.exposure.focalLength,
    },
    gps: later.gps ?? base.gps,
    caption: later.caption ?? base.caption,
    rating: later.rating ?? base.rating,
    favourite: later.favourite ?? base.favourite,
    keywords: later.keywordsComplete ? later.keywords : [...new Set([...base.keywords, ...later.keywords])],
    ...((later.keywordsComplete || base.keywordsComplete) && { keywordsComplete: true }),
  };
}
