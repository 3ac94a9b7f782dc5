// The page and its pictures, which the desktop app's protocol and the loopback server answer alike.
import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { getMimeType } from 'hono/utils/mime';
import { type ErrorCode, toErrorData } from '../../../shared/errors.ts';
import { NOTICES_FILE } from '../../../shared/notices.ts';
import { parsePicturePath } from '../../../shared/pictures.ts';
import type { Engine } from '../../engine/engine.ts';
import { byteRangeOf } from './byteRange.ts';
import { packageFile } from './installedFiles.ts';

const CONTENT_POLICY = [
  "default-src 'self'",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  "font-src 'self' data:",
  // React Aria adds style elements of its own.
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const GUARD_HEADERS = {
  'Content-Security-Policy': CONTENT_POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const KEEP = 'private, max-age=31536000, immutable';
const ASK_AGAIN = 'no-cache';
/** A video would push the thumbnails out of the browser's cache, and a face or a tile would outlast its deletion there. */
const NEVER_KEEP = 'no-store';
/** A thumbnail goes out in one piece, which costs less than a stream. */
const STREAM_FROM_BYTES = 1 << 20;
const CHUNK_BYTES = 256 << 10;
const STATUS: Partial<Record<ErrorCode, number>> = {
  'not-found': 404,
  'invalid-input': 404,
  offline: 404,
  unreadable: 422,
  'too-large': 422,
  'decoder-missing': 422,
  'engine-stopped': 503,
};

export const refusal = (status: number, message: string) =>
  new Response(message, {
    status,
    headers: { ...GUARD_HEADERS, 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' },
  });

async function sendFile(request: Request, path: string, mimeType: string, caching: string): Promise<Response> {
  const file = await open(path);
  let stream: ReadableStream | undefined;
  try {
    const { size } = await file.stat();
    const range = byteRangeOf(request.headers, size);
    if (range === 'unsatisfiable') {
      const response = refusal(416, 'That range lies outside the file.');
      response.headers.set('Content-Range', `bytes */${size}`);
      return response;
    }
    const { start, end } = range ?? { start: 0, end: size - 1 };
    const head = {
      status: range ? 206 : 200,
      headers: {
        ...GUARD_HEADERS,
        'Content-Type': mimeType,
        'Content-Length': String(end + 1 - start),
        'Cache-Control': caching,
        'Accept-Ranges': 'bytes',
        ...(range && { 'Content-Range': `bytes ${start}-${end}/${size}` }),
      },
    };
    if (request.method === 'HEAD') return new Response(null, head);
    if (!range && size < STREAM_FROM_BYTES) return new Response(await file.readFile(), head);
    // The strategy counts chunks. It keeps a paused player from drawing its whole file into memory.
    const chunks = file.createReadStream({ start, end, highWaterMark: CHUNK_BYTES });
    stream = Readable.toWeb(chunks, { strategy: { highWaterMark: 2 } }) as ReadableStream;
    return new Response(stream, head);
  } finally {
    // A stream closes the file when it ends or is cancelled.
    if (!stream) await file.close();
  }
}

async function route(request: Request, engine: Pick<Engine, 'picture'>): Promise<Response> {
  const url = new URL(request.url);
  const picture = parsePicturePath(url.pathname);
  if (picture) {
    const { path, mimeType } = await engine.picture(picture.kind, picture.id);
    if (['video', 'segment', 'face', 'tile'].includes(picture.kind))
      return sendFile(request, path, mimeType, NEVER_KEEP);
    const isNamedByContent = picture.kind === 'example' || url.searchParams.has('v');
    return sendFile(request, path, mimeType, isNamedByContent ? KEEP : ASK_AGAIN);
  }
  if (url.pathname === '/') {
    return sendFile(request, packageFile('out/renderer/index.html'), 'text/html; charset=utf-8', ASK_AGAIN);
  }
  if (url.pathname === `/${NOTICES_FILE}`) {
    return sendFile(request, packageFile('out/renderer', NOTICES_FILE), 'application/json', ASK_AGAIN);
  }
  if (/^\/assets\/\w[\w.-]*$/.test(url.pathname)) {
    const path = packageFile('out/renderer', url.pathname);
    return sendFile(request, path, getMimeType(path) ?? 'application/octet-stream', KEEP);
  }
  return refusal(404, 'Not found');
}

export async function answerFromSite(request: Request, engine: Pick<Engine, 'picture'>): Promise<Response> {
  try {
    return await route(request, engine);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return refusal(404, 'Not found');
    const { code, message } = toErrorData(error);
    return refusal(STATUS[code] ?? 500, message);
  }
}
