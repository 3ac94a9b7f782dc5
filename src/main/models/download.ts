// Gets a model's published files, and makes sure that they are the published ones.
import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { TesseraError, toErrorData } from '../../shared/errors.ts';
import type { Model, PublishedFile } from './catalogue.ts';

export interface Transfer {
  signal: AbortSignal;
  /** How much of the file is here. */
  onProgress(bytes: number): void;
  patience?: typeof PATIENCE;
}

/** The pause doubles with each retry. A try that gets further than any before it does not count. */
const PATIENCE = { retries: 3, firstPauseMs: 1000, silenceMs: 60_000 };
const PASSING_STATUSES = [408, 429];

export function addressOf({ repository, revision }: Model, file: PublishedFile): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  if (!/^https?:$/.test(URL.parse(hub)?.protocol ?? '')) {
    throw new TesseraError('invalid-input', `HF_ENDPOINT must be a web address, and is ${hub}.`);
  }
  return `${hub}/${repository}/resolve/${revision}/${file.name}`;
}

export async function isIntact(path: string, file: PublishedFile, signal: AbortSignal): Promise<boolean> {
  if (statSync(path).size !== file.bytes) return false;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest('hex') === file.sha256;
}

const bytesAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** The server has answered, and would answer the same again. */
class Refusal extends Error {}

/** Asks for what is missing from the file at `path`, and appends it. */
async function fetchRest(address: string, path: string, file: PublishedFile, transfer: Transfer): Promise<void> {
  const silence = new AbortController();
  const { silenceMs } = transfer.patience ?? PATIENCE;
  const watchdog = setTimeout(() => silence.abort(new Error('the server stopped answering')), silenceMs);
  try {
    const response = await fetch(address, {
      headers: bytesAt(path) > 0 ? { range: `bytes=${bytesAt(path)}-` } : {},
      signal: AbortSignal.any([transfer.signal, silence.signal]),
    });
    if (!response.ok || !response.body) {
      const mayPass = response.status >= 500 || PASSING_STATUSES.includes(response.status);
      throw new (mayPass ? Error : Refusal)(`the server answered ${response.status} ${response.statusText}`.trim());
    }
    // A server may ignore the range, and send the whole file.
    await using output = await open(path, response.status === 206 ? 'a' : 'w');
    let received = bytesAt(path);
    for await (const chunk of response.body) {
      watchdog.refresh();
      await output.appendFile(chunk);
      received += chunk.length;
      if (received > file.bytes) return;
      transfer.onProgress(received);
    }
  } finally {
    clearTimeout(watchdog);
    silence.abort();
  }
}

/** Goes on from whatever an earlier try has left at `path`. A file that turns out wrong is deleted. */
export async function download(address: string, path: string, file: PublishedFile, transfer: Transfer): Promise<void> {
  const { default: retry } = await import('p-retry');
  const { signal, patience = PATIENCE } = transfer;
  const failure = (reason: string) =>
    new TesseraError(
      'download-failed',
      `The model could not be downloaded from ${new URL(address).host}: ${reason}. Try again, or install it from a folder.`,
    );

  let furthest = bytesAt(path);
  transfer.onProgress(Math.min(furthest, file.bytes));
  try {
    await retry(() => (bytesAt(path) < file.bytes ? fetchRest(address, path, file, transfer) : undefined), {
      signal,
      retries: patience.retries,
      minTimeout: patience.firstPauseMs,
      shouldRetry: ({ error }) => !(error instanceof Refusal) && toErrorData(error).code !== 'disk-full',
      shouldConsumeRetry() {
        const before = furthest;
        furthest = Math.max(furthest, bytesAt(path));
        return furthest === before;
      },
    });
  } catch (error) {
    if (signal.aborted || toErrorData(error).code === 'disk-full') throw error;
    // The message of a failed `fetch` says no more than that. Its cause has the reason.
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw failure(message || `${code}`);
  }
  if (await isIntact(path, file, signal)) return;
  await rm(path);
  throw failure('what arrived is not the published file');
}
