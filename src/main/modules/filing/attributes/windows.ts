// Alternate streams. Node reads and writes one as `file:name`, but cannot list them.
import { readFile, writeFile } from 'node:fs/promises';
import { toNamespacedPath } from 'node:path';
import koffi from 'koffi';
import type { AttributeStore } from './store.ts';

const kernel = koffi.load('kernel32.dll');
const findFirst = kernel.func(
  'intptr_t __stdcall FindFirstStreamW(str16 path, int level, void *found, uint32_t flags)',
);
const findNext = kernel.func('int __stdcall FindNextStreamW(intptr_t search, void *found)');
const findClose = kernel.func('int __stdcall FindClose(intptr_t search)');
const lastError = kernel.func('uint32_t __stdcall GetLastError()');

/** `WIN32_FIND_STREAM_DATA` is a size, and then a name of up to 296 characters. */
const NAME_AT = 8;
const FOUND_BYTES = NAME_AT + 2 * 296;
const INVALID_HANDLE = -1;
/** `ERROR_HANDLE_EOF`, and the three ways in which a drive says that it has no streams. */
const NO_MORE = [38, 1, 50, 87];

async function list(path: string): Promise<string[]> {
  const found = Buffer.alloc(FOUND_BYTES);
  const names: string[] = [];
  const search = findFirst(toNamespacedPath(path), 0, found, 0);
  const isOpen = Number(search) !== INVALID_HANDLE;
  // As `:name:$DATA`. The contents are the stream without a name.
  for (let hasNext = isOpen; hasNext; hasNext = findNext(search, found) !== 0)
    names.push(found.toString('utf16le', NAME_AT).split(':')[1]);
  const error = lastError();
  if (isOpen) findClose(search);
  if (!NO_MORE.includes(error)) throw new Error(`The streams of ${path} cannot be listed (Windows error ${error}).`);
  return names.filter(Boolean);
}

export const store: AttributeStore = {
  list,
  read: (path, name) => readFile(`${path}:${name}`),
  write: (path, name, value) => writeFile(`${path}:${name}`, value, { flush: true }),
  systemNotes: /^(Zone\.Identifier|SmartScreen|encryptable|WofCompressedData)$/i,
};
