import type { DescriptiveMetadata } from './contract/browse.ts';
import type { Rect } from './contract/query.ts';
import { dateInName } from './dateInName.ts';
import { NO_DATE, type PhotoDate, strongestDate } from './photoDates.ts';
import type { PlaceInFile } from './places.ts';

export interface VideoFacts {
  /** In seconds. */
  duration: number;
  frameRate: number;
  /** FFmpeg's name for it. */
  codec: string;
  /** With its codecs, as `canPlayType` takes it. Null for a container that no browser reads. */
  mimeType: string | null;
  /** The time of the poster's frame. */
  posterAt?: number;
  /** It has recorded data beside picture and sound, where action cameras, drones and dashcams keep positions. */
  mayHoldRoute?: true;
}

/** A face that a program has named. Its rectangle lies in the picture as it is stored, before any orientation. */
export interface FaceRegion {
  name: string;
  rect: Rect;
  /** Of the picture that the program says it measured in. */
  aspect?: number;
}

/** What a file, or a sidecar beside it, says about a photo. Null and empty mean that it says nothing. */
export interface Metadata extends PhotoDate, DescriptiveMetadata {
  /** As in EXIF, 1 to 8. A photo file always has one: that which was applied to its pixels. */
  orientation: number | null;
  /** That of the file itself, where a sidecar gives another. */
  ownOrientation?: number;
  /** 0 to 5, or -1 for rejected. */
  rating: number | null;
  favourite: boolean | null;
  /** Absent from what earlier versions stored. */
  picked?: boolean | null;
  /** A nested keyword reads `Places/Rome`. */
  keywords: string[];
  /** An XMP sidecar lists all of a photo's keywords: one that it leaves out was removed. */
  keywordsComplete?: true;
  faces: FaceRegion[] | null;
  placeInFile?: PlaceInFile;
  video?: VideoFacts;
  /** What the still and the movie of a Live Photo share. */
  contentId?: string;
  /** A Motion Photo: the file carries a movie after its picture. */
  hasMotion?: true;
}

export const NO_METADATA: Readonly<Metadata> = {
  ...NO_DATE,
  orientation: null,
  camera: null,
  lens: null,
  exposure: { seconds: null, fNumber: null, iso: null, focalLength: null },
  gps: null,
  title: null,
  caption: null,
  creator: null,
  copyright: null,
  label: null,
  rating: null,
  favourite: null,
  picked: null,
  keywords: [],
  faces: null,
};

/** The date, only if a camera or a program recorded it as the time of taking. */
export function captureTimeOf({ takenAt, dateSource }: Pick<Metadata, 'takenAt' | 'dateSource'>): string | null {
  return dateSource === 'name' || dateSource === 'modified' ? null : takenAt;
}

/** Programs often repeat the camera's time without its offset or sub-seconds. */
function resolveDate(dates: PhotoDate[]): PhotoDate {
  const date = strongestDate(dates);
  const repeats = dates.filter(({ takenAt, zoneGuessed }) => takenAt === date.takenAt && !zoneGuessed);
  return {
    ...date,
    offset: firstStated([date, ...repeats], 'offset'),
    milliseconds: firstStated([date, ...repeats], 'milliseconds'),
  };
}

function firstStated<Source, Field extends keyof Source>(sources: Source[], field: Field) {
  return sources.find((source) => source[field] != null)?.[field] ?? null;
}

/** Decides each field between a file, its sidecars and its name. Sidecars come weakest first. */
export function resolveMetadata(file: Metadata, sidecars: Metadata[], fileName: string): Metadata {
  const sources = [...sidecars.toReversed(), file];
  const exposures = sources.map(({ exposure }) => exposure);
  const complete = sources.findIndex(({ keywordsComplete }) => keywordsComplete);
  const withKeywords = complete < 0 ? sources : sources.slice(0, complete + 1);
  const placeInFile = firstStated(sources, 'placeInFile');
  const orientation = firstStated(sources, 'orientation');
  return {
    ...resolveDate([...sources, dateInName(fileName)]),
    orientation,
    ...(file.orientation && file.orientation !== orientation && { ownOrientation: file.orientation }),
    camera: firstStated(sources, 'camera'),
    lens: firstStated(sources, 'lens'),
    exposure: {
      seconds: firstStated(exposures, 'seconds'),
      fNumber: firstStated(exposures, 'fNumber'),
      iso: firstStated(exposures, 'iso'),
      focalLength: firstStated(exposures, 'focalLength'),
    },
    gps: firstStated(sources, 'gps'),
    title: firstStated(sources, 'title'),
    caption: firstStated(sources, 'caption'),
    creator: firstStated(sources, 'creator'),
    copyright: firstStated(sources, 'copyright'),
    label: firstStated(sources, 'label'),
    rating: firstStated(sources, 'rating'),
    favourite: firstStated(sources, 'favourite'),
    picked: firstStated(sources, 'picked'),
    faces: firstStated(sources, 'faces'),
    keywords: [...new Set(withKeywords.toReversed().flatMap(({ keywords }) => keywords))],
    ...(placeInFile && { placeInFile }),
    ...(file.contentId && { contentId: file.contentId }),
    ...(file.hasMotion && { hasMotion: true }),
    ...(file.video && { video: file.video }),
    ...(complete >= 0 && { keywordsComplete: true }),
  };
}
