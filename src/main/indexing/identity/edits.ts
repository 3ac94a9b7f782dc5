// Whether a file with other bytes is a photo, edited. A path, an inode and a capture time are hints; the picture decides.

import { isVideoType } from '../../../shared/fileTypes.ts';
import { resemblanceOf } from '../../compute/fingerprint/samePicture.ts';
import { areTwins } from '../../compute/fingerprint/twins.ts';
import type { PhotoIdentity } from '../../library/lineage.ts';

export interface Fingerprinted extends PhotoIdentity {
  fingerprint(): Uint8Array | undefined;
}

/**
 * What the library knew of the file's content: nothing, that it came after the photo, or that it was there beside the
 * photo all along, as the other frames of a burst were.
 */
export type Novelty = 'new' | 'later' | 'peer';

const CHECKSUMS = ['pixelChecksum', 'codedChecksum'] as const;

const isAtPathOf = (a: PhotoIdentity, b: PhotoIdentity) =>
  a.folderId === b.folderId && a.subpath === b.subpath && a.name === b.name;

/** An inode alone will not do: a deleted file's goes to the next new one. */
function isSameFile(photo: PhotoIdentity, file: PhotoIdentity): boolean {
  if (photo.inode !== file.inode || !file.born) return false;
  return photo.born === null ? file.born <= photo.foundAt : photo.born === file.born;
}

/** Editors drop sub-seconds, so they count only where both have them. */
function compareCaptureTimes({ capturedAt: a }: PhotoIdentity, { capturedAt: b }: PhotoIdentity) {
  if (a === null || b === null) return 'unknown';
  return a.startsWith(b) || b.startsWith(a) ? 'same' : 'different';
}

export const hasLocationHint = (photo: PhotoIdentity, file: PhotoIdentity) =>
  isAtPathOf(photo, file) || isSameFile(photo, file);

export const hasSameCapture = (photo: PhotoIdentity, file: PhotoIdentity) =>
  compareCaptureTimes(photo, file) === 'same';

function isEditedAtSamePath(photo: PhotoIdentity, file: PhotoIdentity, novelty: Novelty): boolean {
  if (!isAtPathOf(photo, file)) return false;
  const captures = compareCaptureTimes(photo, file);
  // Half a file shows half a picture.
  if (photo.damaged) return captures !== 'different';
  if (captures === 'same') return novelty !== 'peer';
  return novelty === 'new' && file.capturedAt === null && isSameFile(photo, file);
}

export function isEditOf(photo: Fingerprinted, file: Fingerprinted, novelty: Novelty): boolean {
  const isLocated = hasLocationHint(photo, file);
  if (novelty === 'peer' && !isLocated) return false;
  if (photo.hash === file.hash) return true;
  // A frame that was saved from a video looks like its poster.
  if (isVideoType(photo.type) !== isVideoType(file.type)) return false;
  if (isEditedAtSamePath(photo, file, novelty)) return true;

  const captures = compareCaptureTimes(photo, file);
  const hasSamePixels = CHECKSUMS.some((checksum) => photo[checksum] !== null && photo[checksum] === file[checksum]);
  // Correcting a capture time and naming the file after it leaves no hint, but that one file goes as the other comes.
  if (!isLocated && captures !== 'same') return hasSamePixels && (photo.leftAt ?? Infinity) >= file.foundAt;
  if (hasSamePixels) return true;
  const [before, after] = [photo.fingerprint(), file.fingerprint()];
  if (!before || !after) return false;
  const resemblance = resemblanceOf(before, after);
  const mayBeNextFrame = resemblance === 'unchanged' && areTwins(photo, file);
  if (captures === 'different') return novelty === 'new' && resemblance === 'unchanged' && !mayBeNextFrame;
  return resemblance !== 'different' && (isLocated || !mayBeNextFrame);
}
