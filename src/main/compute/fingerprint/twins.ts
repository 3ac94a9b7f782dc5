// What the size and format of two files say about how they were made.

interface FileShape {
  type: string;
  width: number;
  height: number;
  bytes: number;
}

/** The frames of a still scene differ in length by less than this share; saving a file again changes it by more. */
const TWIN_BYTES = 0.08;

export const areOneFormat = (a: FileShape, b: FileShape): boolean =>
  a.type === b.type && a.width === b.width && a.height === b.height;

/** Of one format and nearly one length, as two frames of a burst are. */
export const areTwins = (a: FileShape, b: FileShape, share = TWIN_BYTES): boolean =>
  areOneFormat(a, b) && Math.abs(a.bytes - b.bytes) < share * a.bytes;
