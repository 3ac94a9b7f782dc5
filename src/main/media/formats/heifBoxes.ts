// The boxes of ISO 14496-12, of which HEIC, AVIF, CR3 and MP4 files are made.
import type { PhotoFile } from '../photoFile.ts';

export interface Box {
  type: string;
  /** As stated, which may be past the end of the bytes. */
  end: number;
  contents: Buffer;
}

export function* boxesOf(bytes: Buffer = Buffer.alloc(0)): Generator<Box> {
  for (let start = 0; start + 8 <= bytes.length; ) {
    const stated = bytes.readUInt32BE(start);
    const isLong = stated === 1 && start + 16 <= bytes.length;
    const length = isLong ? Number(bytes.readBigUInt64BE(start + 8)) : stated;
    if (length < 8) return;
    const contents = bytes.subarray(start + (isLong ? 16 : 8), start + length);
    yield { type: bytes.toString('latin1', start + 4, start + 8), end: start + length, contents };
    start += length;
  }
}

export const boxIn = (bytes: Buffer | undefined, type: string) =>
  boxesOf(bytes).find((box) => box.type === type)?.contents;

/** Reads one big-endian field after another, each of a given number of bytes. It throws past the end. */
export function fieldsOf(contents: Buffer): (bytes: number) => number {
  let at = 0;
  return (bytes) => {
    let value = 0;
    for (const end = at + bytes; at < end; at++) value = value * 256 + contents.readUInt8(at);
    return value;
  };
}

export const isCutShort = ({ bytes, length }: PhotoFile) =>
  boxesOf(bytes).some(({ type, end }) => type === 'mdat' && end > length);
