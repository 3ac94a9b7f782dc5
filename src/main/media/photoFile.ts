import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { type FileHandle, open, readFile } from 'node:fs/promises';
import { TesseraError } from '../../shared/errors.ts';

export interface PhotoFile {
  path: string;
  /** All of the file, or the start of a very large one, which decoders then stream from `path`. */
  bytes: Buffer;
  isWhole: boolean;
  length: number;
}

const MAX_BYTES_HELD = 256 << 20;
const MAX_BYTES_DECODED = 1 << 30;
const START_BYTES = 16 << 20;
const HASH_DIGITS = 32;

async function read(path: string, handle: FileHandle): Promise<PhotoFile> {
  const { size } = await handle.stat();
  if (size === 0) throw new TesseraError('unreadable', 'The file is empty.');
  const isWhole = size <= MAX_BYTES_HELD;
  const buffer = Buffer.allocUnsafeSlow(isWhole ? size : START_BYTES);
  // readFile would take a trip to the thread pool for each half megabyte.
  let filled = 0;
  while (filled < buffer.length) {
    const { bytesRead } = await handle.read(buffer, filled, buffer.length - filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return { path, bytes: buffer.subarray(0, filled), isWhole, length: size };
}

/** The file's bytes are valid until `use` settles. */
export async function withPhotoFile<Result>(path: string, use: (file: PhotoFile) => Result | Promise<Result>) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const file = await read(path, handle).finally(() => handle.close());
  try {
    return await use(file);
  } finally {
    // Left to the collector, these megabytes would bring on a full collection every fourth photo.
    (file.bytes.buffer as ArrayBuffer).transfer(0);
  }
}

/** For a decoder that cannot stream. */
export async function wholeOf({ path, bytes, isWhole, length }: PhotoFile): Promise<Buffer> {
  if (isWhole) return bytes;
  if (length > MAX_BYTES_DECODED) {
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
