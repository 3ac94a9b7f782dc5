import { CHECKSUM_AT, readTraits } from './fingerprint.ts';

/** 48 bits of the summary at `start`. Its checksum alone would collide in a large library, so 16 bits of the key join it. */
export const pixelChecksumAt = (view: DataView, start: number): number =>
  view.getUint32(start + CHECKSUM_AT) * 2 ** 16 + view.getUint16(start + 2);

/** Null for a blank picture. */
export function pixelChecksumOf(summary: Uint8Array): number | null {
  return readTraits(summary).detailCells === 0
    ? null
    : pixelChecksumAt(new DataView(summary.buffer, summary.byteOffset), 0);
}
