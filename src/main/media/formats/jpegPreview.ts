// Many cameras put a screen-sized copy after the picture, and list it in a Multi-Picture index (CIPA DC-007).
import { haveSameShape } from '../size.ts';
import { decodeEighth } from './jpegEighth.ts';
import { END_OF_IMAGE, type JpegHeader, labelled, MARKER, readJpegHeader } from './jpegHeader.ts';

export interface JpegPreview {
  bytes: Buffer;
  header: JpegHeader;
}

const ENTRIES_TAG = 0xb002;
const ENTRY_BYTES = 16;
/** The class of an entry's type that the standard calls a large thumbnail. Gain maps and second views have others. */
const PREVIEW_CLASS = 1;
const START_OF_IMAGE = 0xffd8;
/** What a drive gives for a sector that it has lost. */
const LOST_SECTOR = Buffer.alloc(512);

/** Where the index says that each preview lies in the file. */
function listedPreviews(file: Buffer, index: Buffer): Buffer[] {
  const view = new DataView(index.buffer, index.byteOffset, index.length);
  const isLittleEndian = index[0] === 0x49;
  const long = (at: number) => (at + 4 <= index.length ? view.getUint32(at, isLittleEndian) : 0);
  const previews: Buffer[] = [];
  for (let field = long(4) + 2; field + 12 <= index.length; field += 12) {
    if (view.getUint16(field, isLittleEndian) !== ENTRIES_TAG) continue;
    const end = Math.min(index.length, long(field + 8) + long(field + 4));
    for (let entry = long(field + 8); entry < end; entry += ENTRY_BYTES) {
      const start = index.byteOffset - file.byteOffset + long(entry + 8);
      if (((long(entry) >> 16) & 0xff) === PREVIEW_CLASS) previews.push(file.subarray(start, start + long(entry + 4)));
    }
    break;
  }
  return previews;
}

/** Whether the data runs to its end before `limit` with no stray marker or lost sector. It is not decoded. */
function isIntact(file: Buffer, { scanStart }: JpegHeader, limit: number): boolean {
  const data = file.subarray(scanStart, limit);
  for (let at = data.indexOf(0xff); at >= 0 && at + 1 < data.length; at = data.indexOf(0xff, at + 1)) {
    const isRestart = data[at + 1] >> 3 === 0xd0 >> 3;
    if (data[at + 1] === 0 || isRestart) continue;
    return at === data.lastIndexOf(END_OF_IMAGE) && !data.subarray(0, at).includes(LOST_SECTOR);
  }
  return false;
}

/**
 * The smallest preview that is at least `width` wide and can stand in for the picture. An editor that saves the picture
 * again changes its length, and then the index no longer points at a preview. Damage to the picture must show too.
 */
export function previewOf(file: Buffer, header: JpegHeader, width: number, maxBytes: number): JpegPreview | undefined {
  const listed = labelled(header, MARKER.app2, 'MPF\0').flatMap((index) => listedPreviews(file, index));
  const preview = listed
    .filter((bytes) => bytes.length > 2 && bytes.length <= maxBytes && bytes.readUInt16BE(0) === START_OF_IMAGE)
    .map((bytes) => ({ bytes, header: readJpegHeader(bytes, true) }))
    .filter((each): each is JpegPreview => each.header !== undefined)
    .filter(({ header: { size } }) => size.width >= width && haveSameShape(size, header.size))
    .sort((one, other) => one.header.size.width - other.header.size.width)
    // libjpeg passes over some damage, which this decoder does not.
    .find((each) => typeof decodeEighth(each.bytes, each.header) === 'object');
  return preview && isIntact(file, header, listed[0].byteOffset - file.byteOffset) ? preview : undefined;
}
