import { CHECKSUM_AT, readTraits } from './fingerprint.ts';

/** 48 bits of a summary: its checksum alone would coincide once in a large library. Null for a blank picture. */
export function pixelChecksumOf(summary: Uint8Array): number | null {
  const view = new DataView(summary.buffer, summary.byteOffset);
  return readTraits(summary).marks === 0 ? null : view.getUint32(CHECKSUM_AT) * 2 ** 16 + view.getUint16(2);
}
