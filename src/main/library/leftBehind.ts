// A sidecar that one photo left behind lies beside the next of its name. What it said then says nothing about that one.
import { isDeepStrictEqual } from 'node:util';
import { type Metadata, NO_METADATA } from '../../shared/metadata.ts';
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
  const fields = (Object.keys(NO_METADATA) as (keyof Metadata)[]).filter(
    (field) => field === 'takenAt' || !(field in NO_DATE),
  );
  return orNull(fields.filter(isStated).map((field) => [field, metadata[field]]));
}

/** A field that a program has changed is the new photo's. So is a list of keywords that it did more than add to. */
export function stillLeftBehind(leftBehind: LeftBehind, metadata: Metadata): LeftBehind | null {
  const keywords = new Set(metadata.keywords);
  return orNull(
    Object.entries(leftBehind).filter(([field, value]) =>
      field === 'keywords'
        ? keywords.isSupersetOf(new Set(leftBehind.keywords))
        : isDeepStrictEqual(value, metadata[field as keyof Metadata]),
    ),
  );
}

/** For a sidecar in which Tessera has replaced the rating and keywords. */
export function leftBehindAfterWriting(leftBehind: LeftBehind): LeftBehind | null {
  return orNull(Object.entries(leftBehind).filter(([field]) => field !== 'rating' && field !== 'keywords'));
}

export function withoutLeftBehind(metadata: Metadata, leftBehind: LeftBehind): Metadata {
  const blanks = Object.keys(leftBehind).map((field) => [field, NO_METADATA[field as keyof Metadata]]);
  const foreign = new Set(leftBehind.keywords);
  return {
    ...metadata,
    ...Object.fromEntries(blanks),
    ...(leftBehind.takenAt && NO_DATE),
    ...(leftBehind.keywords && {
      keywords: metadata.keywords.filter((keyword) => !foreign.has(keyword)),
      keywordsComplete: undefined,
    }),
  };
}
