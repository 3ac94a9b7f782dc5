// Reads single parts of a video's file, such as the boxes of an MP4.
import { open } from 'node:fs/promises';

export type Read = (at: number, length: number) => Promise<Buffer>;

export async function withReader<Result>(path: string, use: (read: Read, size: number) => Promise<Result>) {
  const file = await open(path);
  const read: Read = async (at, length) => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, at);
    return buffer.subarray(0, bytesRead);
  };
  try {
    return await use(read, (await file.stat()).size);
  } finally {
    await file.close();
  }
}

/** From its first 16 bytes. */
export const lengthOfBox = (header: Buffer) =>
  header.readUInt32BE(0) === 1 ? Number(header.readBigUInt64BE(8)) : header.readUInt32BE(0);
