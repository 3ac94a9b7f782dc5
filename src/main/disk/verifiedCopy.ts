// A copy that is on the disk, and has been read back from it, before it gets its name.
import { constants } from 'node:fs';
import { type FileHandle, open, utimes } from 'node:fs/promises';

/** Copied, synced and compared at a time, so that the source is read only once. Most photos fit into one. */
const PART_BYTES = 16 << 20;
const WASM_PAGE_BYTES = 64 << 10;
const READ_BACK_BYTES = 2 << 20;

export interface CopyOptions {
  signal?: AbortSignal;
  /** Is given each part of the contents in turn. The bytes are valid during the call. */
  onPart?(part: Buffer): void;
  /** Adds to the copy what is not contents. That may change its times, so it comes before they are set. */
  finish?(copy: FileHandle): Promise<void>;
}

/** Fresh memory costs about as much as the copying. Between runs of copies, the collector may take these. */
const spareMemories: WeakRef<WebAssembly.Memory>[] = [];

/** Reading past the system's cache needs aligned memory, which only WebAssembly offers. */
async function withBuffers(use: (buffer: Buffer, readBack: Buffer) => Promise<void>): Promise<void> {
  const initial = (PART_BYTES + READ_BACK_BYTES) / WASM_PAGE_BYTES;
  const memory = spareMemories.pop()?.deref() ?? new WebAssembly.Memory({ initial });
  try {
    await use(Buffer.from(memory.buffer, 0, PART_BYTES), Buffer.from(memory.buffer, PART_BYTES));
  } finally {
    spareMemories.push(new WeakRef(memory));
  }
}

/** Only Linux can be asked to read the drive itself, and not on every file system. */
function openPastCache(path: string): Promise<FileHandle> {
  return open(path, constants.O_RDONLY | (constants.O_DIRECT ?? 0)).catch(() => open(path));
}

async function holds(file: FileHandle, expected: Buffer, position: number, buffer: Buffer): Promise<boolean> {
  for (let at = 0; at < expected.length; ) {
    const { bytesRead } = await file.read(buffer, 0, buffer.length, position + at);
    if (bytesRead === 0 || !buffer.subarray(0, bytesRead).equals(expected.subarray(at, at + bytesRead))) return false;
    at += bytesRead;
  }
  return true;
}

/** `writeFile` would take a trip to the thread pool for each half megabyte. */
async function writePart(file: FileHandle, part: Buffer): Promise<void> {
  for (let at = 0; at < part.length; ) at += (await file.write(part, at)).bytesWritten;
}

async function readPart(file: FileHandle, buffer: Buffer): Promise<Buffer> {
  let filled = 0;
  while (filled < buffer.length) {
    const { bytesRead } = await file.read(buffer, filled, buffer.length - filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return buffer.subarray(0, filled);
}

async function withFile<Result>(opening: Promise<FileHandle>, use: (file: FileHandle) => Promise<Result>) {
  const file = await opening;
  return use(file).finally(() => file.close());
}

/**
 * Makes `temporary` a verified copy of `source` with the same times, or fails. The caller names or removes it. A source
 * that changes or ends early, as on a card that is pulled, is a failure.
 */
export async function fillVerified(source: string, temporary: string, options: CopyOptions = {}): Promise<void> {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  await withFile(open(source, constants.O_RDONLY | constants.O_NONBLOCK), async (from) => {
    const before = await from.stat();
    let copied = 0;
    await withBuffers((buffer, readBack) =>
      withFile(open(temporary, 'wx'), async (to) => {
        while (copied < before.size) {
          options.signal?.throwIfAborted();
          const part = await readPart(from, buffer.subarray(0, before.size - copied));
          if (part.length === 0) break;
          await writePart(to, part);
          // The caller's work, such as hashing, fills the wait for the drive.
          await Promise.all([to.datasync(), Promise.resolve(part).then(options.onPart)]);
          if (!(await withFile(openPastCache(temporary), (copy) => holds(copy, part, copied, readBack))))
            throw new Error('Its copy did not read back as it was written. The drive may be failing.');
          copied += part.length;
        }
        await options.finish?.(to);
      }),
    );
    const after = await from.stat();
    if (copied !== before.size || after.size !== before.size || after.mtimeMs !== before.mtimeMs)
      throw new Error('It changed while it was being copied.');
    await utimes(temporary, before.atimeMs / 1000, before.mtimeMs / 1000);
  });
}

/** Makes new names survive a power cut. Windows and some shares cannot sync a folder, and need not. */
export function syncFolder(folder: string): Promise<void> {
  return withFile(open(folder), (handle) => handle.sync()).catch(() => {});
}
