// A ZIP that is streamed to the disk, so that its size costs no memory. Past 4 GB or 65,535 files it is a ZIP64.
import { constants, createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import { ZipFile } from 'yazl';
import { TesseraError } from '../../../../shared/errors.ts';
import { reasonFor } from '../../../../shared/reasons.ts';
import { writeNewFile } from '../../../disk/newFile.ts';
import { removeTemporary, temporaryPathIn } from '../../../disk/temporaryFiles.ts';
import { type Destination, numberedPaths } from './destinations.ts';

const READ_BYTES = 1 << 20;

/** yazl keeps each entry's callback to the end. Were the stream still in it, 100,000 files would hold 500 MB. */
function addStream(zip: ZipFile, name: string, mtime: Date, holder: Readable[]): void {
  // Photos and videos are compressed already.
  zip.addReadStreamLazy(name, { compress: false, mtime }, (give) => give(null, holder.pop() as Readable));
}

/** `abandon` is aborted with the cause once the archive is past saving, as when a file broke off in the middle. */
async function fillZip(path: string, abandon: AbortController, fill: (destination: Destination) => Promise<void>) {
  const { signal } = abandon;
  const zip = new ZipFile();
  zip.on('error', (error) => abandon.abort(error));
  const output = createWriteStream(path, { flags: 'wx', flush: true, highWaterMark: READ_BYTES });
  const written = pipeline(zip.outputStream as Readable, output, { signal }).catch((error) => abandon.abort(error));
  const oneAtATime = pLimit(1);

  async function append(name: string, source: string): Promise<void> {
    signal.throwIfAborted();
    // Opened first, so that a file which is missing or locked fails alone. A named pipe must not make it wait.
    const file = await open(source, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = await file.stat();
      if (!stats.isFile()) throw new TesseraError('unreadable', 'It is not a regular file.');
      const stream = file.createReadStream({ highWaterMark: Math.min(stats.size + 1, READ_BYTES), signal });
      addStream(zip, name, stats.mtime, [stream]);
      const problem = await finished(stream).then(
        () => stream.bytesRead !== stats.size && 'It changed while it was being copied.',
        reasonFor,
      );
      if (problem) abandon.abort(new Error(`${basename(source)}: ${problem}`));
      signal.throwIfAborted();
    } finally {
      await file.close();
    }
  }

  async function appendNew(name: string, write: (path: string) => Promise<unknown>): Promise<void> {
    const temporary = temporaryPathIn(dirname(path));
    try {
      await write(temporary);
      await oneAtATime(append, name, temporary);
    } finally {
      await removeTemporary(temporary);
    }
  }

  try {
    await fill({
      isTaken: () => false,
      async add(name, content) {
        await (typeof content === 'string' ? oneAtATime(append, name, content) : appendNew(name, content));
        return name;
      },
    });
    zip.end();
  } catch (error) {
    abandon.abort(error);
  }
  await written;
  signal.throwIfAborted();
}

/** Has `fill` write into a hidden ZIP, which then takes the first free number of `path`. Returns that. */
export function writeNewZip(path: string, abandon: AbortController, fill: (destination: Destination) => Promise<void>) {
  return writeNewFile(path, (temporary) => fillZip(temporary, abandon, fill), numberedPaths(path));
}
