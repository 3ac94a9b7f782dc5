import { readFile } from 'node:fs/promises';
import { labelled, MARKER, readJpegHeader } from '../../media/formats/jpegHeader.ts';
import { load } from '../../media/pipeline.ts';

/** sharp sees an animated PNG or AVIF as a still. Each says what it is before its picture begins. */
function announcesAnimation(bytes: Buffer): boolean {
  const text = (start: number, end: number) => bytes.toString('latin1', start, end);
  if (text(1, 4) === 'PNG') return bytes.subarray(0, bytes.indexOf('IDAT')).includes('acTL');
  return text(4, 8) === 'ftyp' && text(8, bytes.readUInt32BE(0)).includes('avis');
}

/** Photoshop keeps a TIFF's layers in a tag that begins so. */
const TIFF_LAYERS = 'Adobe Photoshop Document Data';

/** Whether a file holds frames, pages or layers beyond the one that is indexed. */
export async function hasSeveralPictures(path: string): Promise<boolean> {
  const bytes = await readFile(path);
  if (announcesAnimation(bytes) || bytes.includes(TIFF_LAYERS)) return true;
  const { pages = 1 } = await load(bytes, { failOn: 'none', limitInputPixels: false }).metadata();
  return pages > 1;
}

const JPEG_START = Buffer.from('ffd8ff', 'hex');
const JPEG_END = Buffer.from('ffd9', 'hex');

/** Whether a JPEG carries a second picture or a video, as a stereo MPO, a portrait with a depth map or a motion photo does. */
export function hasAttachment(bytes: Buffer): boolean {
  const header = readJpegHeader(bytes);
  if (!header) return false;
  const trailer = bytes.subarray(bytes.indexOf(JPEG_END, header.scanStart));
  const extendedXmp = Buffer.concat(labelled(header, MARKER.app1, 'http://ns.adobe.com/xmp/extension/\0'));
  return (
    trailer.includes(JPEG_START) ||
    trailer.includes('ftyp') ||
    ['GImage:Data', 'GDepth:Data', 'GAudio:Data'].some((name) => extendedXmp.includes(name))
  );
}
