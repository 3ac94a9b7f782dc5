import type { Size } from '../size.ts';

interface JpegComponent {
  id: number;
  across: number;
  down: number;
  quantiser: number;
}

export interface JpegHeader {
  size: Size;
  /** The marker of the frame: one of `FRAME`, or a rarer one. */
  frame: number;
  precision: number;
  components: JpegComponent[];
  /** The contents of each segment up to the first scan's header, by marker. */
  segments: Map<number, Buffer[]>;
  /** Where the first scan's data begins. */
  scanStart: number;
}

export const FRAME = { baseline: 0xc0, extended: 0xc1, progressive: 0xc2 };
/** A block of 8 × 8 pixels takes at least one bit. */
export const MAX_JPEG_PIXELS_PER_BYTE = 512;
export const MARKER = {
  huffman: 0xc4,
  scan: 0xda,
  quantisers: 0xdb,
  restart: 0xdd,
  app0: 0xe0,
  app1: 0xe1,
  app2: 0xe2,
  app12: 0xec,
  adobe: 0xee,
};
export const END_OF_IMAGE = Buffer.from('ffd9', 'hex');

const isFrame = (marker: number) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
const hasContents = (marker: number) => marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);

function headerOf(segments: Map<number, Buffer[]>, scanStart: number): JpegHeader | undefined {
  const [frame, [contents]] = segments.entries().find(([marker]) => isFrame(marker)) ?? [0, []];
  if (!contents || contents.length < 9 || contents.length !== 6 + 3 * contents[5]) return undefined;
  const components = Array.from({ length: contents[5] }, (_, index) => {
    const [id, sampling, quantiser] = contents.subarray(6 + 3 * index);
    return { id, across: sampling >> 4, down: sampling & 15, quantiser };
  });
  const size = { width: contents.readUInt16BE(3), height: contents.readUInt16BE(1) };
  return { size, frame, precision: contents[0], components, segments, scanStart };
}

/** Like libjpeg, it passes over stray bytes between segments, unless it is `strict`. */
export function readJpegHeader(bytes: Buffer, strict = false): JpegHeader | undefined {
  const segments = new Map<number, Buffer[]>();
  for (let at = 2; at + 4 <= bytes.length; ) {
    const marker = bytes[at + 1];
    if (bytes[at] !== 0xff || !hasContents(marker)) {
      if (strict && (bytes[at] !== 0xff || marker !== 0xff)) return undefined;
      at++;
      continue;
    }
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    if (!segments.has(marker)) segments.set(marker, []);
    segments.get(marker)?.push(bytes.subarray(at + 4, end));
    if (marker === MARKER.scan) return headerOf(segments, end);
    at = end;
  }
  return undefined;
}

/** What follows `label` in each application segment that starts with it. */
export function labelled({ segments }: JpegHeader, marker: number, label: string): Buffer[] {
  return (segments.get(marker) ?? [])
    .filter((contents) => contents.toString('latin1', 0, label.length) === label)
    .map((contents) => contents.subarray(label.length));
}

export function iccProfileOf(header: JpegHeader): Buffer | undefined {
  const parts = labelled(header, MARKER.app2, 'ICC_PROFILE\0').sort((one, other) => one[0] - other[0]);
  return parts.length > 0 ? Buffer.concat(parts.map((part) => part.subarray(2))) : undefined;
}

/** The kinds that every decoder reads, Chromium's too. */
export const isOrdinary = ({ frame, precision }: JpegHeader) => frame <= FRAME.progressive && precision === 8;
