import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { TesseraError } from '../../shared/errors.ts';

export interface PhotoFile {
  path: string;
  /** All of the file, or the start of a very large one, which decoders then stream from `path`. */
  bytes: Buffer;
  isWhole: boolean;
  length: number;
}

const MOST_BYTES_HELD = 256 << 20;
const MOST_BYTES_DECODED = 1 << 30;
const START_BYTES = 16 << 20;
const HASH_DIGITS = 32;

export async function readPhotoFile(path: string): Promise<PhotoFile & Disposable> {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  await using handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const { size } = await handle.stat();
  if (size === 0) throw new TesseraError('unreadable', 'The file is empty.');
  const isWhole = size <= MOST_BYTES_HELD;
  const buffer = Buffer.allocUnsafeSlow(isWhole ? size : START_BYTES);
  // readFile would take a trip to the thread pool for each half megabyte.
  let length = 0;
  while (length < buffer.length) {
    const { bytesRead } = await handle.read(buffer, length, buffer.length - length);
    if (bytesRead === 0) break;
    length += bytesRead;
  }
  // Left to the collector, these megabytes would bring on a full collection every fourth photo.
  const free = () => void buffer.buffer.transfer(0);
  return { path, bytes: buffer.subarray(0, length), isWhole, length: size, [Symbol.dispose]: free };
}

/** For a decoder that cannot stream. */
export async function wholeOf({ path, bytes, isWhole, length }: PhotoFile): Promise<Buffer> {
  if (isWhole) return bytes;
  if (length > MOST_BYTES_DECODED) {
    throw new TesseraError('too-large', 'The file is larger than 1 GB, the limit for this format.');
  }
  return readFile(path);
}

async function hashOf(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex').slice(0, HASH_DIGITS);
}

export const hashFile = (path: string) => hashOf(createReadStream(path, { highWaterMark: 1 << 20 }));

export const hashPhotoFile = (file: PhotoFile) => (file.isWhole ? hashOf([file.bytes]) : hashFile(file.path));
