import { existsSync } from 'node:fs';
import { access, constants, realpath, stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { TesseraError } from '../../../shared/errors.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { replaceFile } from '../../disk/replaceFile.ts';
import type { RegionsToWrite } from '../faceRegions.ts';
import { PHOTO_EXTENSIONS, stemOf, typeOfName } from '../fileNames.ts';
import { metadataOfSidecar, openXmpSidecar, readSidecars, sidecarBelongsTo } from './sidecars.ts';
import { type CorrectionsToWrite, setCorrections } from './xmpCorrections.ts';
import { XmpDocument } from './xmpDocument.ts';
import { setFlag } from './xmpFlags.ts';
import { setMarks } from './xmpMarks.ts';
import { setRegions } from './xmpRegions.ts';

interface SidecarStamp {
  bytes: number;
  modified: number;
}

const existingSidecar = (start: string) => [`${start}.xmp`, `${start}.XMP`].find((path) => existsSync(path));

/** Asks for each possible name, since listing a large folder once for every photo in it would take hours. */
function typesSharingStem(photoPath: string) {
  const isThere = (end: string) => [end, end.toUpperCase()].some((cased) => existsSync(stemOf(photoPath) + cased));
  return PHOTO_EXTENSIONS.filter((end) => end !== extname(photoPath).toLowerCase() && isThere(end)).map((end) =>
    typeOfName(`a${end}`),
  );
}

/** `a.xmp` belongs to the RAW, as Lightroom has it. Any other photo uses it only if it exists and is not shared. */
async function sidecarPathOf(photoPath: string): Promise<string> {
  const own = existingSidecar(photoPath);
  if (own) return own;
  // The short name for `a.heic.jpg` would be the full one for `a.heic`.
  if (typeOfName(stemOf(photoPath))) return `${photoPath}.xmp`;
  const short = existingSidecar(stemOf(photoPath));
  const isAnothers = (xmp: XmpDocument) => !sidecarBelongsTo(xmp, basename(photoPath));
  if (short && (await openXmpSidecar(short).then(isAnothers, () => false))) return `${photoPath}.xmp`;
  if (typeOfName(photoPath) === 'raw') {
    return typesSharingStem(photoPath).includes('raw') ? `${photoPath}.xmp` : (short ?? `${stemOf(photoPath)}.xmp`);
  }
  return short && typesSharingStem(photoPath).length === 0 ? short : `${photoPath}.xmp`;
}

async function openToChange(path: string): Promise<XmpDocument> {
  // A rename would replace a file that its owner has made read-only.
  await access(path, constants.R_OK | constants.W_OK);
  return openXmpSidecar(path).catch((error) => {
    throw new TesseraError('unreadable', `${basename(path)} was left as it is. ${reasonFor(error)} Mend or remove it.`);
  });
}

async function stampOf(path: string): Promise<SidecarStamp | null> {
  if (!existsSync(path)) return null;
  const { size, mtimeMs } = await stat(path);
  return { bytes: size, modified: mtimeMs };
}

/** The sidecar that `writeSidecar` would change, as it is now. Null if it would make one. */
export async function readOwnSidecar(photoPath: string) {
  const path = await sidecarPathOf(photoPath);
  const stamp = await stampOf(path);
  return stamp && { name: basename(path), ...stamp, ...(await readSidecars(basename(photoPath), [path]))[0] };
}

interface SidecarRequest {
  photoPath: string;
  rating: number;
  keywords: string[];
  picked?: boolean;
  regions?: RegionsToWrite | null;
  corrections?: CorrectionsToWrite;
  /** With it, a sidecar that is no longer as `readOwnSidecar` found it is refused. */
  lastRead?: SidecarStamp | null;
}

/** Sets the rating, pick, keywords, faces and corrections, and keeps all else that the sidecar holds. */
export async function writeSidecar(request: SidecarRequest) {
  const { photoPath, rating, keywords, picked = false, regions, corrections, lastRead } = request;
  // Without its photo, a sidecar would be litter on the mount point of an unplugged drive.
  await access(photoPath);
  const path = await sidecarPathOf(photoPath);
  const exists = existsSync(path);
  const xmp = exists ? await openToChange(path) : new XmpDocument();
  if (!sidecarBelongsTo(xmp, basename(photoPath)))
    throw new TesseraError('conflict', `${basename(path)} was left as it is. It says that it belongs to another file.`);
  setFlag(xmp, rating, picked);
  setMarks(xmp, rating, keywords);
  if (regions) setRegions(xmp, regions, keywords);
  const replaced = corrections ? setCorrections(xmp, corrections) : {};
  const mode = exists ? (await stat(path)).mode : undefined;
  if (lastRead !== undefined && !isDeepStrictEqual(lastRead, await stampOf(path)))
    throw new TesseraError('conflict', `Another program is writing ${basename(path)}. Try again.`);
  replaceFile(exists ? await realpath(path) : path, `${xmp}\n`, { mode, flush: true });
  return {
    path,
    name: basename(path),
    ...((await stampOf(path)) as SidecarStamp),
    metadata: metadataOfSidecar(xmp),
    replaced,
  };
}
