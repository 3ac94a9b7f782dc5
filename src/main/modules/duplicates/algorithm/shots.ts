// What the files say about whether two pictures are one exposure, and about which is the better to keep.
import type { FileType } from '../../../../shared/contract/browse.ts';
import { areOneFormat, areTwins } from '../../../compute/fingerprint/twins.ts';

export interface Shot {
  id: number;
  hash: string;
  /** The key of its thumbnail. */
  pictureKey: string;
  root: string;
  name: string;
  subpath: string;
  type: FileType;
  width: number;
  height: number;
  bytes: number;
  inode: number;
  damaged: number;
  hasRaw: number;
  /** The capture time in seconds, where the file records one. */
  captured: number | null;
  /** In seconds: the capture time, or else the file's. */
  dated: number;
  camera: string | null;
  exposureTime: number | null;
  /** How many it has of a caption, a title, a place and the like, which no other file can inherit. */
  notes: number;
  /** Whether its path leads through a symbolic link, once the disk has been asked. */
  isLink?: boolean;
  /** A link in the library leads to it, and would break. */
  isLinkTarget?: boolean;
}

const LOSSLESS: FileType[] = ['png', 'bmp', 'gif'];
/** The words that programs and people add to the name, or the folder, of a file made from another. */
const DERIVED =
  /(^|[^a-z])(cop(y|ies|ie|ia)|kopie|edit(ed)?|export(s|ed)?|resized|small|backups?|downloads?)([^a-z]|$)|\(\d+\)\.\w+$/i;

const differ = (a: unknown, b: unknown) => a !== null && b !== null && a !== b;

/** A RAW is never offered against a picture that may have been developed from it. */
export const areComparable = (a: Shot, b: Shot): boolean => (a.type === 'raw') === (b.type === 'raw');

/** However alike they look, the camera says that these are two exposures. */
export function areTwoExposures(a: Shot, b: Shot): boolean {
  return differ(a.captured, b.captured) || differ(a.exposureTime, b.exposureTime);
}

/**
 * Such as two frames from the same second or two screenshots. Neither has been compressed
 * again, so any difference between their pixels is a difference in what they show.
 */
export function areSameGeneration(a: Shot, b: Shot): boolean {
  if (LOSSLESS.includes(a.type)) return areOneFormat(a, b);
  return a.captured !== null && b.captured !== null && areTwins(a, b);
}

/** The same for hard and symbolic links among identical files. Some file systems give every file the inode 0. */
export const fileOf = (shot: Shot): number => shot.inode || -shot.id;

/** Splits pictures with the same pixels by what their files say. Those that say the same are one picture. */
export function byCapture(shots: Shot[]): number[][] {
  const sets = Map.groupBy(shots, (shot) => `${shot.type === 'raw'} ${shot.captured} ${shot.exposureTime}`);
  return [...sets.values()].filter((set) => set.length > 1).map((set) => set.map(({ id }) => id));
}

export const titleOf = ({ name }: Shot): string => name.replace(/\.\w+$/, '');

/** By a telling word, or because it adds to another's title, as `Rome_bw` does to `Rome`. */
export function isNamedAsDerived({ name }: Shot, titles: Set<string>): boolean {
  return DERIVED.test(name) || name.matchAll(/[-_ ~]/g).some(({ index }) => titles.has(name.slice(0, index)));
}

/** A stripped copy has lost its camera and capture time, however many pixels it was given. */
export const metadataRank = (shot: Shot): number => Number(shot.camera !== null) + Number(shot.captured !== null);

/** Sorts lists of merits, the best first. */
export function byMerits(a: number[], b: number[]): number {
  const at = a.findIndex((merit, index) => merit !== b[index]);
  return at < 0 ? 0 : b[at] - a[at];
}

/** The higher is the better to keep, by the first value that differs. `titles` are those of its group. */
export function meritsOf(shot: Shot, isColour: boolean, titles: Set<string>): number[] {
  return [
    shot.hasRaw,
    metadataRank(shot),
    shot.width * shot.height,
    Number(isColour),
    shot.notes,
    -Number(isNamedAsDerived(shot, titles)),
    shot.bytes,
    -Number(DERIVED.test(shot.subpath)),
    -shot.dated,
    -shot.name.length,
    -shot.subpath.length,
    -shot.id,
  ];
}

/** Whether trashing `other` and keeping `kept` would leave the library without a movie. */
export const hasOwnMotion = (motions: Map<number, string>, other: number, kept: number) =>
  motions.has(other) && motions.get(other) !== motions.get(kept);
