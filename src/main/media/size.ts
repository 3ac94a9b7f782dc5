import { TesseraError } from '../../shared/errors.ts';

export interface Size {
  width: number;
  height: number;
}

export const MAX_PIXELS = 1_000_000_000;
/** WebAssembly decoders hold the whole picture in a memory of 32-bit addresses. */
export const MAX_PIXELS_IN_MEMORY = 250_000_000;
/** What a worker may hold of a picture for later: 150 MB, or 200 with alpha. */
export const MAX_PIXELS_KEPT = 50_000_000;

export const longSideOf = ({ width, height }: Size) => Math.max(width, height);
export const areaOf = ({ width, height }: Size) => width * height;

export function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** EXIF orientations 5 to 8 swap the sides. */
export function turned({ width, height }: Size, orientation: number): Size {
  return orientation >= 5 ? { width: height, height: width } : { width, height };
}

export function haveSameShape(one: Size, other: Size): boolean {
  return Math.abs((one.width * other.height) / (one.height * other.width) - 1) < 0.02;
}

/** Up to this size, a decoder may try a file however little it holds. */
const MAX_PIXELS_UNCHECKED = 50_000_000;
/** For formats that could pack a blank picture into nothing. Only a few flat shapes come near it. */
const MAX_PIXELS_PER_BYTE = 10_000;

export function isTooShortFor(size: Size, bytes: number, pixelsPerByte = MAX_PIXELS_PER_BYTE): boolean {
  return areaOf(size) > Math.max(MAX_PIXELS_UNCHECKED, bytes * pixelsPerByte);
}

/** Decoders set aside memory for all that a header claims, before they find that the data is not there. */
export function refuseIfTooShort(size: Size, bytes: number, pixelsPerByte?: number): void {
  if (!isTooShortFor(size, bytes, pixelsPerByte)) return;
  const claim = `The file claims ${size.width} × ${size.height} pixels`;
  const cause = pixelsPerByte ? 'It is damaged.' : 'It is damaged, or past the limit of 10,000 pixels to a byte.';
  throw new TesseraError('unreadable', `${claim}, but holds far too little data for them. ${cause}`);
}

export function refuseIfLarger(size: Size, maxPixels: number): void {
  if (areaOf(size) <= maxPixels) return;
  const limit = maxPixels === MAX_PIXELS ? '1 gigapixel' : `${maxPixels / 1e6} megapixels for this format`;
  throw new TesseraError('too-large', `The picture is ${size.width} × ${size.height} pixels. The limit is ${limit}.`);
}
