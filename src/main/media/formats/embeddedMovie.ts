// The MP4 that a Motion Photo carries after its picture. Google and Samsung each have two ways to say where it lies, and
// editors leave those offsets stale, so the movie is known by its own boxes.
import type { Metadata } from '../../../shared/metadata.ts';
import { type Box, boxesOf } from './heifBoxes.ts';

const BOX_HEADER_BYTES = 8;

/** Up to its last whole box: Samsung's trailer may follow. */
function movieAt(rest: Buffer): Buffer | undefined {
  const boxes: Box[] = [];
  for (const box of boxesOf(rest)) {
    if (box.end > rest.length || !/^[\w ]{4}$/.test(box.type) || (box.type === 'ftyp' && boxes.length > 0)) break;
    boxes.push(box);
  }
  const types = boxes.map(({ type }) => type);
  return types.includes('moov') && types.includes('mdat') ? rest.subarray(0, boxes.at(-1)?.end) : undefined;
}

/** The longest, since Samsung may add a short preview. */
export function embeddedMovie(bytes: Buffer): Buffer | undefined {
  let longest: Buffer | undefined;
  // The search starts past a HEIC's own first box.
  for (let at = bytes.indexOf('ftyp', BOX_HEADER_BYTES); at >= 0; ) {
    const movie = movieAt(bytes.subarray(at - 4));
    if (movie && movie.length > (longest?.length ?? 0)) longest = movie;
    at = bytes.indexOf('ftyp', at + (movie?.length ?? 1));
  }
  return longest;
}

/** Only a file that says so is searched, which spares all others a pass over their bytes. */
function isMotionPhoto(bytes: Buffer, xmp: Buffer | undefined): boolean {
  const isGoogles = xmp?.includes('MotionPhoto') || xmp?.includes('MicroVideo');
  const isSamsungs = bytes.toString('latin1', bytes.length - 4) === 'SEFT' && bytes.includes('MotionPhoto_Data');
  const hasBox = () => bytes[0] === 0 && boxesOf(bytes).some(({ type }) => type === 'mpvd');
  return (isGoogles || isSamsungs || hasBox()) && embeddedMovie(bytes) !== undefined;
}

export const withMotion = (metadata: Metadata, bytes: Buffer, xmp: Buffer | undefined): Metadata =>
  isMotionPhoto(bytes, xmp) ? { ...metadata, hasMotion: true } : metadata;
