// The eight EXIF orientations, each a way to mirror a stored picture and then turn it clockwise.
import type { OpenedImage } from './picture.ts';
import { turned } from './size.ts';

export const MIRRORS = [false, true, false, true, true, false, true, false];
export const ANGLES = [0, 0, 180, 180, 270, 90, 90, 270];

export const orientationWith = (mirrors: boolean, angle: number): number =>
  1 + ANGLES.findIndex((other, index) => other === angle && MIRRORS[index] === mirrors);

/** The one orientation that does `first` and then `second`. */
export function composed(first: number, second: number): number {
  const mirrors = MIRRORS[first - 1] !== MIRRORS[second - 1];
  // A mirror reverses the turn before it.
  const angle = (360 + ANGLES[second - 1] + (MIRRORS[second - 1] ? -1 : 1) * ANGLES[first - 1]) % 360;
  return orientationWith(mirrors, angle);
}

/** The two quarter turns undo each other, and every other orientation undoes itself. */
const inverse = (orientation: number) => ({ 6: 8, 8: 6 })[orientation] ?? orientation;

/** What turns a picture that is shown in one orientation into the other. */
export const changeBetween = (from: number, to: number) => composed(inverse(from), to);

/** The picture as it would be with `orientation` in place of its file's own. Its metadata stays the file's. */
export function withOrientation(picture: OpenedImage, orientation?: number | null): OpenedImage {
  const own = picture.metadata.orientation ?? 1;
  if (!orientation || orientation === own) return picture;
  // Some decoders have applied the file's own already, so it is undone, not replaced.
  const change = changeBetween(own, orientation);
  return {
    ...picture,
    size: turned(picture.size, change),
    mimeType: undefined,
    jpegPreview: undefined,
    async source(scale, leeway) {
      const source = await picture.source(scale, leeway);
      return { ...source, orientation: composed(source.orientation, change) };
    },
  };
}
