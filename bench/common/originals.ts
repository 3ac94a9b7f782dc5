import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import sharp from 'sharp';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import type { FileType } from '../../src/shared/fileTypes.ts';
import { photoFilesIn } from './photoFiles.ts';

const MIN_PIXELS = 8_000_000;
/** Spares opening the many files that cannot hold so many. */
const MIN_BYTES = 500_000;

/** The photos of that type which are as large as a camera or a phone makes them. */
export async function originalsIn(folder: string, type: FileType): Promise<string[]> {
  const originals: string[] = [];
  for (const path of photoFilesIn(folder).filter((each) => typeOfName(each) === type)) {
    if (statSync(path).size < MIN_BYTES) continue;
    const { width, height } = await sharp(path, { unlimited: true }).metadata();
    if (width * height >= MIN_PIXELS) originals.push(path);
  }
  return originals;
}

/** Each copy ends in a box with its own number, so that nothing made for one serves another. */
export function writeCopies(originals: string[], count: number, target: string): string[] {
  mkdirSync(target, { recursive: true });
  return Array.from({ length: count }, (_, copy) => {
    const original = originals[copy % originals.length];
    const path = join(target, copy + extname(original));
    const box = Buffer.from(`\0\0\0\x10free${String(copy).padStart(8)}`, 'latin1');
    writeFileSync(path, Buffer.concat([readFileSync(original), box]), { flush: true });
    return path;
  });
}
