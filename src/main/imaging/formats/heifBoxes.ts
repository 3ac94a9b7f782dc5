// The two facts about a HEIC, AVIF or CR3 container that its decoders do not pass on.
import type { PhotoFile } from '../photoFile.ts';
import { profileOfCodePoints } from '../profiles.ts';

function* boxesOf(bytes: Buffer): Generator<{ type: string; start: number; end: number }> {
  for (let start = 0; start + 16 <= bytes.length; ) {
    const stated = bytes.readUInt32BE(start);
    const length = stated === 1 ? Number(bytes.readBigUInt64BE(start + 8)) : stated;
    if (length < 8) return;
    yield { type: bytes.toString('latin1', start + 4, start + 8), start, end: start + length };
    start += length;
  }
}

export const isCutShort = ({ bytes, length }: PhotoFile) =>
  boxesOf(bytes).some(({ type, end }) => type === 'mdat' && end > length);

/** For a file that names its colour space by numbers, in place of a profile. */
export function namedProfile(bytes: Buffer): Buffer | undefined {
  const box = boxesOf(bytes).find(({ type }) => type === 'meta');
  const meta = bytes.subarray(box?.start, box?.end ?? 0);
  const at = meta.indexOf('colrnclx');
  return at < 0 ? undefined : profileOfCodePoints(meta.readUInt16BE(at + 8), meta.readUInt16BE(at + 10));
}
