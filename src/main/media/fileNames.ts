// What can be told from names alone. The engine imports this file, so it loads no decoder.
import { extname, sep } from 'node:path';
import type { FileType } from '../../shared/contract/browse.ts';

/** Raise it when thumbnails change: they are then made again in the background. */
export const THUMBNAIL_VERSION = 1;

/** Raise it when files or sidecars are read differently: libraries are then read again in the background. */
export const METADATA_VERSION = 2;

/** Names what is made from a file's pixels. `orientation` is one that replaces the file's own. */
export const pictureKeyOf = (hash: string, orientation?: number | null) => `${hash}${orientation ?? ''}`;

export const HASH_LENGTH = 32;

/** Nothing for the key of a file as it is, or of a video's moment. */
export function turnedPictureOf(key: string): { hash: string; orientation: number } | undefined {
  const orientation = key.slice(HASH_LENGTH);
  return /^[1-8]$/.test(orientation)
    ? { hash: key.slice(0, HASH_LENGTH), orientation: Number(orientation) }
    : undefined;
}

export function thumbnailPath(thumbnailsFolder: string, key: string): string {
  // Not `join`, which would normalise the folder again for each of a long list.
  return `${thumbnailsFolder}${sep}${key.slice(0, 2)}${sep}${key}.jpg`;
}

export const previewName = (key: string, reduction: number) => `${key}-${reduction}.jpg`;
export const keyOfPreview = (name: string) => name.split('-')[0];

const EXTENSIONS: Record<FileType, string> = {
  jpeg: 'jpg jpeg jpe jfif mpo',
  png: 'png apng',
  webp: 'webp',
  gif: 'gif',
  tiff: 'tif tiff',
  avif: 'avif',
  heic: 'heic heif hif',
  raw: '3fr arw cr2 cr3 crw dcr dng erf fff iiq kdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw x3f',
  jxl: 'jxl',
  bmp: 'bmp dib',
  psd: 'psd psb',
  mov: 'mov qt',
  mp4: 'mp4 m4v',
  avi: 'avi',
  mts: 'mts m2ts m2t',
  mkv: 'mkv',
  webm: 'webm',
  '3gp': '3gp 3g2',
  mpeg: 'mpg mpeg mpe',
  wmv: 'wmv asf',
};

const TYPES = new Map(
  Object.entries(EXTENSIONS).flatMap(([type, list]) => list.split(' ').map((end) => [`.${end}`, type as FileType])),
);

export const PHOTO_EXTENSIONS = [...TYPES.keys()];

/** The type that a name suggests. The content decides. */
export function typeOfName(name: string): FileType | undefined {
  return TYPES.get(extname(name).toLowerCase());
}

export function isSidecarName(name: string): boolean {
  return /\.(xmp|json)$/i.test(name);
}

/**
 * A sidecar that Tessera does not read, but keeps with its photo: edits of Apple Photos, Camera Raw, RawTherapee, DxO and
 * ON1, a voice memo, and what cameras write beside a video.
 */
export const isUnreadSidecarName = (name: string) => /\.(aae|acr|pp3|dop|on1|wav|thm|srt|lrv)$/i.test(name);

export const stemOf = (name: string) => name.slice(0, name.length - extname(name).length);

const fold = (name: string) => name.normalize('NFC').toLowerCase();

/** Takeout clips a JSON's name to this many characters before it adds `(1)` and `.json`. */
const TAKEOUT_CLIP = 46;
const TAKEOUT_SUFFIX = '.supplemental-metadata';
/** Takeout names an edited copy in the account's language, and gives it no JSON of its own. */
const EDITED =
  /-(edited|effects|bearbeitet|bewerkt|edytowane|modificato|modifié|editado|ha editado|editat|redigert|redigerad|redigeret|muokattu|upraveno|изменено|編集済み)$/;

function splitNumber(stem: string): [name: string, number: string] {
  const number = /\(\d+\)$/.exec(stem)?.[0] ?? '';
  return [stem.slice(0, stem.length - number.length), number];
}

/** Both `a.jpg.supplemental-me(1).json` and `a.jpg(1).json` become `a.jpg(1).json`. */
function plainTakeoutName(jsonName: string): string {
  const [name, number] = splitNumber(stemOf(jsonName));
  return `${TAKEOUT_SUFFIX.startsWith(extname(name)) ? stemOf(name) : name}${number}.json`;
}

/** The plain names that a photo's JSON may have, the likeliest first. */
function takeoutNames(photoName: string): string[] {
  const stem = stemOf(photoName);
  const [unnumbered, number] = splitNumber(stem);
  const readings = [
    [stem, ''],
    [unnumbered, number],
    [unnumbered.replace(EDITED, ''), number],
    splitNumber(stem.replace(EDITED, '')),
  ];
  return readings.flatMap(([name, copy]) => {
    const whole = name + extname(photoName);
    return [whole, whole.slice(0, TAKEOUT_CLIP), name].map((start) => plainTakeoutName(`${start}${copy}.json`));
  });
}

/** Gives a photo's `a.xmp` and `a.jpg.xmp`, where it has them. */
function xmpFinder(xmpNames: string[], namesInFolder: string[]): (photoName: string) => (string | undefined)[] {
  if (xmpNames.length === 0) return () => [];
  const xmps = Map.groupBy(xmpNames, (name) => fold(stemOf(name)));
  const pictures = new Set(namesInFolder.filter(typeOfName));
  const foldedPictures = new Set(pictures.values().map(fold));

  /** Where case tells files apart, `a.JPG.xmp` is not for `a.jpg` if there is an `a.JPG`. */
  function namedAfter(subject: string): string | undefined {
    const alike = xmps.get(fold(subject));
    return (
      alike?.findLast((name) => stemOf(name) === subject) ?? alike?.findLast((name) => !pictures.has(stemOf(name)))
    );
  }

  return (photoName) => {
    const stem = stemOf(photoName);
    // Beside `a.heic`, its `a.heic.xmp` is not also the short name of a converted `a.heic.jpg`.
    return [foldedPictures.has(fold(stem)) ? undefined : namedAfter(stem), namedAfter(photoName)];
  };
}

/** Gives the names of a photo's sidecars, weakest first: Takeout's JSON, `a.xmp`, `a.jpg.xmp`. */
export function sidecarFinder(namesInFolder: string[]): (photoName: string) => string[] {
  const sidecars = namesInFolder.filter(isSidecarName).sort();
  const { xmp = [], json = [] } = Object.groupBy(sidecars, (name) => (/\.xmp$/i.test(name) ? 'xmp' : 'json'));
  const xmpsOf = xmpFinder(xmp, namesInFolder);
  const jsons = new Map(json.map((name) => [plainTakeoutName(fold(name)), name]));
  return (photoName) => {
    const record = jsons.size > 0 ? takeoutNames(fold(photoName)).find((name) => jsons.has(name)) : undefined;
    return [record && jsons.get(record), ...xmpsOf(photoName)].filter((name) => name !== undefined);
  };
}
