import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import type { Pixels } from '../features/pixels.ts';

export async function readThumbnail(path: string): Promise<Pixels> {
  const { data, info } = await sharp(await readFile(path))
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgb: data };
}
