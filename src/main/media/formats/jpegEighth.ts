// Sets up the kernel that decodes a JPEG at an eighth of its size, for the layout that cameras write.

import type { Raster } from '../picture.ts';
import { areaOf, scaled } from '../size.ts';
import { jpegEighthKernel } from './generated/jpegEighth.ts';
import { FRAME, type JpegHeader, labelled, MARKER } from './jpegHeader.ts';

/** A kernel's memory never shrinks, so larger pictures are left to sharp. */
const MAX_PIXELS = 210_000_000;
const MAX_BYTES = 64 << 20;
/** Ends the data for the kernel, which reads 16 bytes at a time. */
const END_MARKERS = Buffer.alloc(32, 'ffd9', 'hex');

let kernel: ReturnType<typeof jpegEighthKernel> | undefined;

/** Splits segments that each hold a run of tables. A table starts with a byte that names it. */
function tablesOf(segments: Buffer[] = [], lengthOf: (table: Buffer) => number): Map<number, Buffer> {
  const tables = new Map<number, Buffer>();
  for (let rest of segments) {
    for (; rest.length > 0 && lengthOf(rest) <= rest.length; rest = rest.subarray(lengthOf(rest))) {
      tables.set(rest[0], rest.subarray(1, lengthOf(rest)));
    }
  }
  return tables;
}

/** One interleaved scan of YCbCr, with one block of each chroma in a unit. */
function hasCameraLayout(header: JpegHeader, scan: Buffer): boolean {
  const { frame, precision, components } = header;
  const [luma, ...chroma] = components;
  const isRgb = luma.id === 0x52 || labelled(header, MARKER.adobe, 'Adobe')[0]?.[6] === 0;
  return (
    frame <= FRAME.extended &&
    precision === 8 &&
    !isRgb &&
    scan[0] === 3 &&
    chroma.length === 2 &&
    components.every(({ id }, index) => scan[1 + 2 * index] === id) &&
    chroma.every(({ across, down }) => across === 1 && down === 1) &&
    [1, 2, 4].includes(luma.across) &&
    [1, 2].includes(luma.down)
  );
}

/** Gives nothing for a file that is laid out otherwise, or may not be sound from end to end. */
export function decodeEighth(bytes: Buffer, header: JpegHeader): Raster | 'damaged' | undefined {
  const { segments, components } = header;
  const [scan] = segments.get(MARKER.scan) ?? [];
  const data = bytes.subarray(header.scanStart, header.scanStart + MAX_BYTES);
  if (!hasCameraLayout(header, scan) || areaOf(header.size) > MAX_PIXELS) return undefined;
  const codes = tablesOf(segments.get(MARKER.huffman), (table) => table.subarray(1, 17).reduce((a, b) => a + b, 17));
  const quantisers = tablesOf(segments.get(MARKER.quantisers), (table) => (table[0] >> 4 ? 129 : 65));

  kernel ??= jpegEighthKernel();
  const memory = kernel;
  const { TABLE_BYTES, SLACK_BYTES, DONE, LOST_PIXELS, begin, buildTable, decode } = memory.exports;
  const size = scaled(header.size, 1 / 8);
  const output = memory.allocate(areaOf(size) * 3);
  const copyIn = (source: Buffer) => {
    const address = memory.allocate(source.length + END_MARKERS.length);
    memory.bytes(address, source.length).set(source);
    memory.bytes(address + source.length, END_MARKERS.length).set(END_MARKERS);
    return address;
  };
  try {
    const tables = new Map<number, number>();
    for (const [name, definition] of codes) {
      const table = memory.allocate(TABLE_BYTES.value);
      if (buildTable(copyIn(definition), table, name >= 0x10)) tables.set(name, table);
    }
    const blocks = components.flatMap(({ across, down, quantiser }, index) => {
      const selector = scan[2 + 2 * index];
      const [dc, ac] = [tables.get(selector >> 4), tables.get(0x10 | (selector & 15))];
      return Array(across * down).fill([index, dc, ac, quantisers.get(quantiser)?.[0]]);
    });
    if (blocks.flat().includes(undefined)) return undefined;

    const [{ across, down }] = components;
    memory.ints(begin(across, down, size.width, size.height, output), 4 * blocks.length).set(blocks.flat());
    const start = copyIn(data);
    const scratchBytes = data.length + SLACK_BYTES.value;
    const top = memory.allocate(scratchBytes) + scratchBytes;
    const unitsAcross = Math.ceil(header.size.width / 8 / across);
    const units = unitsAcross * Math.ceil(header.size.height / 8 / down);
    const interval = segments.get(MARKER.restart)?.at(-1)?.readUInt16BE(0) || units;
    const outcome = decode(start, start + data.length, top, unitsAcross, units, interval);
    if (outcome !== DONE.value) return outcome === LOST_PIXELS.value && data.length < MAX_BYTES ? 'damaged' : undefined;
    return { ...size, channels: 3, data: memory.bytes(output, areaOf(size) * 3).slice() };
  } finally {
    memory.releaseFrom(output);
  }
}
