import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { type FileHandle, open, readFile } from 'node:fs/promises';
import { TesseraError } from '../../shared/errors.ts';
import { isVideoType } from '../../shared/fileTypes.ts';
import { LARGE_FILE_BYTES } from '../../shared/limits.ts';
import { HASH_LENGTH, typeOfName } from './fileNames.ts';

export interface PhotoFile {
  path: string;
  /** All of the file, or the start of a video or a very large one, which decoders then stream from `path`. */
  bytes: Buffer;
  isWhole: boolean;
  length: number;
}

const MAX_BYTES_DECODED = 1 << 30;
const START_BYTES = 16 << 20;
const VIDEO_START_BYTES = 256 << 10;

async function read(path: string, handle: FileHandle): Promise<PhotoFile> {
  const { size } = await handle.stat();
  if (size === 0) throw new TesseraError('unreadable', 'The file is empty.');
  const isVideo = isVideoType(typeOfName(path));
  const isWhole = size <= (isVideo ? VIDEO_START_BYTES : LARGE_FILE_BYTES);
  const buffer = Buffer.allocUnsafeSlow(isWhole ? size : isVideo ? VIDEO_START_BYTES : START_BYTES);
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

/** For contents that pass by in parts. */
export function contentHash() {
  const hash = createHash('sha256');
  return { update: (part: Buffer) => void hash.update(part), digest: () => hash.digest('hex').slice(0, HASH_LENGTH) };
}

const BYTES_PER_REPORT = 32 << 20;

/** `onProgress` shows that a file of many gigabytes is still being read, and has not hung. */
async function hashOf(chunks: Iterable<Buffer> | AsyncIterable<Buffer>, onProgress?: () => void): Promise<string> {
  const hash = contentHash();
  let unreported = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    unreported += chunk.length;
    if (unreported < BYTES_PER_REPORT) continue;
    unreported = 0;
    onProgress?.();
  }
  return hash.digest();
}

export const hashFile = (path: string, onProgress?: () => void) =>
  hashOf(createReadStream(path, { highWaterMark: 1 << 20 }), onProgress);

export const hashPhotoFile = (file: PhotoFile, onProgress?: () => void) =>
  file.isWhole ? hashOf([file.bytes]) : hashFile(file.path, onProgress);
