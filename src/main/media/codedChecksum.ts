import { createCipheriv } from 'node:crypto';

const [KEY, NONCE] = [Buffer.alloc(16), Buffer.alloc(12)];

/**
 * 48 bits of a picture's compressed data, with its tables, shape and profile. It takes no decoding, and ignores metadata.
 * GMAC serves as a plain checksum here, since processors run it many times as fast as zlib's CRC.
 */
export function codedChecksumOf(parts: (Buffer | string)[]): number {
  const gmac = createCipheriv('aes-128-gcm', KEY, NONCE);
  for (const part of parts) gmac.setAAD(typeof part === 'string' ? Buffer.from(part) : part);
  gmac.final();
  return gmac.getAuthTag().readUIntBE(0, 6);
}
