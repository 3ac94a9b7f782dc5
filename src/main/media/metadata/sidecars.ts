import { constants, open } from 'node:fs/promises';
import { extname } from 'node:path';
import sniffEncoding from 'html-encoding-sniffer';
import { TesseraError } from '../../../shared/errors.ts';
import { type Metadata, NO_METADATA } from '../../../shared/metadata.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { typeOfName } from '../fileNames.ts';
import { combine } from './tags.ts';
import { factsOfXmp } from './xmp.ts';
import { XmpDocument } from './xmpDocument.ts';

/** `problem` is a sentence that names the cause, without the file's name. */
export type SidecarReading = { path: string; metadata: Metadata } | { path: string; problem: string };

/** Far more than Lightroom's masks take, and little enough to parse in memory. */
const MAX_BYTES = 64 << 20;

async function readBytes(path: string): Promise<Buffer> {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) throw new TesseraError('unreadable', 'It is not a regular file.');
    if (stats.size === 0) throw new TesseraError('unreadable', 'It is empty.');
    if (stats.size > MAX_BYTES)
      throw new TesseraError('too-large', 'It is larger than 64 MB, the limit for a sidecar.');
    return await handle.readFile();
  } finally {
    await handle.close();
  }
}

async function parseFile<Parsed>(path: string, format: string, parse: (text: string) => Parsed): Promise<Parsed> {
  const bytes = await readBytes(path);
  try {
    const text = new TextDecoder(sniffEncoding(bytes, { xml: true }), { fatal: true }).decode(bytes);
    return parse(text.replace(/(?<!\0)\0+$/, '').trim());
  } catch (error) {
    // xmldom quotes the first error inside its own.
    const [cause] = (error as Error).message
      .replace(/^Reporting \w+ "(Error constructing the DOM: )?/, '')
      .split(/\n|" caused /);
    throw new TesseraError('unreadable', `It is not valid ${format} (${cause.slice(0, 160)}).`);
  }
}

/** Throws a system error, or a `TesseraError` whose message names the cause. */
export const openXmpSidecar = (path: string) => parseFile(path, 'XMP', (text) => new XmpDocument(text));

export function metadataOfSidecar(xmp: XmpDocument): Metadata {
  const facts = factsOfXmp(xmp);
  // A photo must not move in the timeline because its sidecar was edited.
  const dates = facts.dates.filter(({ dateSource }) => dateSource !== 'modified');
  return {
    ...combine({ orientation: 1 }, { ...facts, dates }),
    orientation: facts.orientation,
    ...(xmp.items('dc:subject') && { keywordsComplete: true }),
  };
}

/** Adobe's programs say which of the files named `a` their `a.xmp` is for. */
export function sidecarBelongsTo(xmp: XmpDocument, photoName: string): boolean {
  const stated = xmp.items('photoshop:SidecarForExtension')?.[0]?.trim().toLowerCase().replace(/^\./, '');
  if (!stated || extname(photoName).toLowerCase() === `.${stated}`) return true;
  // `JPEG` and `jpg` are one format, while `CR2` and `DNG` are two.
  const type = typeOfName(photoName);
  return type !== 'raw' && type === typeOfName(`a.${stated}`);
}

async function readSidecar(photoName: string, path: string): Promise<Metadata> {
  if (extname(path).toLowerCase() === '.json') {
    return (await import('./takeout.ts')).metadataOfTakeout(await parseFile(path, 'JSON', JSON.parse));
  }
  const xmp = await openXmpSidecar(path);
  return sidecarBelongsTo(xmp, photoName) ? metadataOfSidecar(xmp) : NO_METADATA;
}

/** One entry for each path, in their order. A sidecar that is about something else says nothing. */
export function readSidecars(photoName: string, paths: string[]): Promise<SidecarReading[]> {
  return Promise.all(
    paths.map((path) =>
      readSidecar(photoName, path).then(
        (metadata) => ({ path, metadata }),
        (error) => ({ path, problem: reasonFor(error) }),
      ),
    ),
  );
}
