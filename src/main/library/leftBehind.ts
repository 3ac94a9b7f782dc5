// A sidecar that one photo left behind lies beside the next of its name. What it said then says nothing about that one.
import { isDeepStrictEqual } from 'node:util';
import { type FaceRegion, type Metadata, NO_METADATA } from '../../shared/metadata.ts';
import { NO_DATE } from '../../shared/photoDates.ts';

/** The fields that still hold what they did for the other photo. `takenAt` stands for all of the date. */
export type LeftBehind = Partial<Metadata>;

function orNull(fields: [string, unknown][]): LeftBehind | null {
  return fields.length > 0 ? Object.fromEntries(fields) : null;
}

export function allLeftBehind(metadata: Metadata): LeftBehind | null {
  const isStated = (field: keyof Metadata) =>
    field === 'keywords'
      ? metadata.keywords.length > 0 || metadata.keywordsComplete
      : !isDeepStrictEqual(metadata[field], NO_METADATA[field]);
  const fields = ([...Object.keys(NO_METADATA), 'placeInFile'] as (keyof Metadata)[]).filter(
    (field) => field === 'takenAt' || !(field in NO_DATE),
  );
  return orNull(fields.filter(isStated).map((field) => [field, metadata[field]]));
}

const isAmong = (faces: Metadata['faces'] | undefined) => (face: FaceRegion) =>
  faces?.some(({ name, rect }) => name === face.name && isDeepStrictEqual(rect, face.rect)) ?? false;

/**
 * A field that a program has changed is the new photo's. So is a list of keywords that it did more than add to.
 * Faces count one by one.
 */
export function stillLeftBehind({ faces, ...others }: LeftBehind, metadata: Metadata): LeftBehind | null {
  const keywords = new Set(metadata.keywords);
  const unchanged = Object.entries(others).filter(([field, value]) =>
    field === 'keywords'
      ? keywords.isSupersetOf(new Set(others.keywords))
      : isDeepStrictEqual(value, metadata[field as keyof Metadata]),
  );
  const remaining = faces?.filter(isAmong(metadata.faces));
  return orNull(remaining?.length ? [...unchanged, ['faces', remaining]] : unchanged);
}

/** Tessera has replaced the rating and the pick, and the keywords with `own`. The faces' names that stay still read as keywords. */
export function leftBehindAfterWriting(leftBehind: LeftBehind, written: Metadata, own: string[]): LeftBehind | null {
  const { rating: _, picked: __, keywords: before = [], ...others } = leftBehind;
  const keywords = [...new Set(before).intersection(new Set(written.keywords)).difference(new Set(own))];
  return stillLeftBehind(keywords.length > 0 ? { ...others, keywords } : others, written);
}

export function withoutLeftBehind(metadata: Metadata, leftBehind: LeftBehind): Metadata {
  const blanks = Object.keys(leftBehind).map((field) => [field, NO_METADATA[field as keyof Metadata]]);
  const ownFaces = metadata.faces?.filter((face) => !isAmong(leftBehind.faces)(face));
  const foreign = new Set(leftBehind.keywords);
  return {
    ...metadata,
    ...Object.fromEntries(blanks),
    ...(leftBehind.takenAt && NO_DATE),
    ...(ownFaces?.length && { faces: ownFaces }),
    ...(leftBehind.keywords && {
      keywords: metadata.keywords.filter((keyword) => !foreign.has(keyword)),
      keywordsComplete: undefined,
    }),
  };
}
