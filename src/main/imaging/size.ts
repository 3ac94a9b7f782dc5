import { TesseraError } from '../../shared/errors.ts';

export interface Size {
  width: number;
  height: number;
}

export const MOST_PIXELS = 1_000_000_000;
/** WebAssembly decoders hold the whole picture in a memory of 32-bit addresses. */
export const MOST_PIXELS_IN_MEMORY = 250_000_000;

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

export function refuseIfLarger(size: Size, mostPixels: number): void {
  if (areaOf(size) <= mostPixels) return;
  const limit = mostPixels === MOST_PIXELS ? '1 gigapixel' : `${mostPixels / 1e6} megapixels for this format`;
  throw new TesseraError('too-large', `The picture is ${size.width} × ${size.height} pixels. The limit is ${limit}.`);
}
