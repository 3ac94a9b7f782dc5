// Gets a model's published files, and makes sure that they are the published ones.
import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dispatcher, Response } from 'undici';
import { TesseraError, toErrorData } from '../../shared/errors.ts';
import { hubAddress } from '../../shared/modelHub.ts';
import { counted } from '../../shared/plural.ts';
import type { Model, PublishedFile } from './catalogue.ts';

export interface Transfer {
  signal: AbortSignal;
  /** How much of the file is here. */
  onProgress(bytes: number): void;
  /** The address of a proxy, for where the environment names none. */
  proxy?: string;
  patience?: typeof PATIENCE;
}

/** The pause doubles with each retry. A try that gets further than any before it does not count. */
const PATIENCE = { retries: 3, firstPauseMs: 1000, silenceMs: 60_000 };
const PASSING_STATUSES = [408, 429];
/** The hub counts requests in windows of five minutes. A longer wait would look like a hang. */
const MAX_RETRY_AFTER_MS = 5 * 60_000;

export function addressOf({ repository, revision }: Model, file: PublishedFile): string {
  return `${hubAddress()}/${file.repository ?? repository}/resolve/${revision}/${file.name}`;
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

/** The server cannot answer now, and may have said how long to stay away. */
class Unavailable extends Error {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs: number) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

/** `Retry-After` holds seconds or a date. A date counts from the server's own clock, since ours may be wrong. */
function retryAfterMs(headers: Response['headers']): number {
  const value = headers.get('retry-after') ?? '';
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  return Math.max(0, /^\d+$/.test(value) ? 1000 * Number(value) : Date.parse(value) - now || 0);
}

function errorOf({ status, statusText, headers }: Response): Error {
  const answer = `the server answered ${status} ${statusText}`.trim();
  if (status < 500 && !PASSING_STATUSES.includes(status)) return new Refusal(answer);
  const waitMs = retryAfterMs(headers);
  if (waitMs <= MAX_RETRY_AFTER_MS) return new Unavailable(answer, waitMs);
  return new Refusal(`${answer}, and asks for a wait of ${counted(Math.ceil(waitMs / 60_000), 'minute')}`);
}

/** Node's own `fetch` knows no proxy. This follows `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, as other tools do. */
export async function dispatcherFor({ proxy }: Pick<Transfer, 'proxy'>): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import('undici');
  const { https_proxy, HTTPS_PROXY, http_proxy, HTTP_PROXY } = process.env;
  // Other tools also take a bare `host:port`.
  const withScheme = (address = '') => (address && !address.includes('://') ? `http://${address}` : address);
  try {
    return new EnvHttpProxyAgent({
      httpProxy: withScheme(http_proxy || HTTP_PROXY || proxy),
      httpsProxy: withScheme(https_proxy || HTTPS_PROXY),
    });
  } catch {
    // The address is not repeated: it may hold a password.
    throw new TesseraError('invalid-input', 'HTTPS_PROXY and HTTP_PROXY must be addresses, as http://proxy:8080.');
  }
}

/** Asks for what is missing from the file at `path`, and appends it. */
async function fetchRest(
  address: string,
  path: string,
  file: PublishedFile,
  transfer: Transfer & { dispatcher: Dispatcher },
): Promise<void> {
  const { fetch } = await import('undici');
  const silence = new AbortController();
  const { silenceMs } = transfer.patience ?? PATIENCE;
  const watchdog = setTimeout(() => silence.abort(new Error('the server stopped answering')), silenceMs);
  let output: FileHandle | undefined;
  try {
    const response = await fetch(address, {
      headers: bytesAt(path) > 0 ? { range: `bytes=${bytesAt(path)}-` } : {},
      signal: AbortSignal.any([transfer.signal, silence.signal]),
      dispatcher: transfer.dispatcher,
    });
    if (!response.ok || !response.body) throw errorOf(response);
    // A server may ignore the range, and send the whole file.
    output = await open(path, response.status === 206 ? 'a' : 'w');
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
    await output?.close();
  }
}

/** The message of a failed `fetch` says no more than that. Its innermost cause has the reason. */
function reasonOf(error: unknown): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return cause ? reasonOf(cause) : message || `${code}`;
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

  const dispatcher = await dispatcherFor(transfer);
  const attempt = () => fetchRest(address, path, file, { ...transfer, dispatcher });
  let furthest = bytesAt(path);
  transfer.onProgress(Math.min(furthest, file.bytes));
  try {
    await retry(() => (bytesAt(path) < file.bytes ? attempt() : undefined), {
      signal,
      retries: patience.retries,
      minTimeout: patience.firstPauseMs,
      async shouldRetry({ error }) {
        if (error instanceof Unavailable) await sleep(error.retryAfterMs, undefined, { signal });
        return !(error instanceof Refusal) && toErrorData(error).code !== 'disk-full';
      },
      shouldConsumeRetry() {
        const before = furthest;
        furthest = Math.max(furthest, bytesAt(path));
        return furthest === before;
      },
    });
  } catch (error) {
    signal.throwIfAborted();
    throw toErrorData(error).code === 'disk-full' ? error : failure(reasonOf(error));
  } finally {
    await dispatcher.destroy();
  }
  if (await isIntact(path, file, signal)) return;
  await rm(path);
  throw failure('what arrived is not the published file');
}
