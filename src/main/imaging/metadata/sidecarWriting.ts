import { existsSync } from 'node:fs';
import { access, constants, realpath, stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import { PHOTO_EXTENSIONS, stemOf, typeOfName } from '../fileNames.ts';
import { replaceFile } from '../replaceFile.ts';
import { flatForm, lightroomForm } from './keywords.ts';
import { openXmpSidecar } from './sidecars.ts';
import { NESTED_KEYWORDS } from './xmp.ts';
import { type Property, XmpDocument } from './xmpDocument.ts';

/** Other programs' copies of the rating and keywords, which would bring back what was removed. */
const STALE: Property[] = [
  ...NESTED_KEYWORDS.map(([property]) => property),
  'MicrosoftPhoto:LastKeywordIPTC',
  'MicrosoftPhoto:Rating',
  'xmp:RatingPercent',
  'acdsee:categories',
  'acdsee:keywords',
  'acdsee:rating',
];

const existingSidecar = (start: string) => [`${start}.xmp`, `${start}.XMP`].find((path) => existsSync(path));

/** Asks for each possible name, since listing a large folder once for every photo in it would take hours. */
function namesakeTypes(photoPath: string) {
  const isThere = (end: string) => [end, end.toUpperCase()].some((cased) => existsSync(stemOf(photoPath) + cased));
  return PHOTO_EXTENSIONS.filter((end) => end !== extname(photoPath).toLowerCase() && isThere(end)).map((end) =>
    typeOfName(`a${end}`),
  );
}

/** `a.xmp` belongs to the RAW, as Lightroom has it. Any other photo uses it only if it exists and is not shared. */
function sidecarPathOf(photoPath: string): string {
  const own = existingSidecar(photoPath);
  if (own) return own;
  const short = existingSidecar(stemOf(photoPath));
  if (typeOfName(photoPath) === 'raw') {
    return namesakeTypes(photoPath).includes('raw') ? `${photoPath}.xmp` : (short ?? `${stemOf(photoPath)}.xmp`);
  }
  return short && namesakeTypes(photoPath).length === 0 ? short : `${photoPath}.xmp`;
}

async function openToChange(path: string): Promise<XmpDocument> {
  // A rename would replace a file that its owner has made read-only.
  await access(path, constants.R_OK | constants.W_OK);
  try {
    return await openXmpSidecar(path);
  } catch {
    throw new TesseraError(
      'unreadable',
      `${basename(path)} is not valid XMP, so it was left as it is. Mend or remove it.`,
    );
  }
}

/** Sets the rating and keywords, and keeps all else that the sidecar holds. Gives the sidecar's path. */
export async function writeSidecar(photoPath: string, rating: number, keywords: string[]): Promise<string> {
  // Without its photo, a sidecar would be litter on the mount point of an unplugged drive.
  await access(photoPath);
  const path = sidecarPathOf(photoPath);
  const exists = existsSync(path);
  const xmp = exists ? await openToChange(path) : new XmpDocument();
  for (const property of STALE) xmp.remove(property);
  xmp.set('xmp:Rating', String(rating));
  xmp.set('dc:subject', { array: 'Bag', items: [...new Set(keywords.map(flatForm))] });
  xmp.set('lr:hierarchicalSubject', { array: 'Bag', items: keywords.map(lightroomForm) });
  xmp.set('digiKam:TagsList', { array: 'Seq', items: keywords });
  const mode = exists ? (await stat(path)).mode : undefined;
  replaceFile(exists ? await realpath(path) : path, `${xmp}\n`, { mode, flush: true });
  return path;
}
