import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { type Metadata, mergeMetadata, NO_METADATA } from '../../../shared/metadata.ts';
import { combine } from './tags.ts';
import { factsOfXmp } from './xmp.ts';
import { XmpDocument } from './xmpDocument.ts';

/** Far more than Lightroom's masks take, and little enough to parse in memory. */
const MOST_BYTES = 64 << 20;

export async function readText(path: string): Promise<string> {
  if ((await stat(path)).size > MOST_BYTES) throw new Error('Too large for a sidecar');
  return new TextDecoder('utf-8', { fatal: true })
    .decode(await readFile(path))
    .replace(/\0+$/, '')
    .trim();
}

async function readSidecar(path: string): Promise<Metadata> {
  const text = await readText(path);
  if (extname(path).toLowerCase() === '.json') return (await import('./takeout.ts')).metadataOfTakeout(text);
  const facts = factsOfXmp(new XmpDocument(text));
  return { ...combine({ orientation: 1 }, facts), ...(facts.flatKeywords && { keywordsComplete: true }) };
}

/** Later sidecars win. One that is gone or does not parse says nothing. */
export async function readSidecars(paths: string[]): Promise<Metadata> {
  const found = await Promise.all(paths.map((path) => readSidecar(path).catch(() => NO_METADATA)));
  return found.reduce(mergeMetadata, NO_METADATA);
}
