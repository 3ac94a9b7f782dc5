import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import sharp from 'sharp';
import type { FileType } from '../../shared/contract/photos.ts';
import { TesseraError } from '../../shared/errors.ts';
import { type Metadata, NO_METADATA } from '../../shared/metadata.ts';
import { thumbnailPath } from './fileNames.ts';

const hashOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex').slice(0, 32);
export const hashFile = async (path: string) => hashOf(await readFile(path));

export async function readPhoto(path: string, thumbnailsFolder: string) {
  const bytes = await readFile(path);
  const hash = hashOf(bytes);
  const decode = async () => {
    const image = sharp(bytes, { autoOrient: true, failOn: 'none' });
    const header = await image.metadata();
    image.resize(512, 512, { fit: 'inside', withoutEnlargement: true }).flatten({ background: 'white' });
    return { header, ...(await image.raw().toBuffer({ resolveWithObject: true })) };
  };
  const { header, data, info } = await decode().catch(() => {
    throw new TesseraError('unreadable', 'The file is not a picture.');
  });
  const target = thumbnailPath(thumbnailsFolder, hash);
  await mkdir(dirname(target), { recursive: true });
  const temporary = `${target}.${crypto.randomUUID()}`;
  await writeFile(temporary, await sharp(data, { raw: info }).jpeg().toBuffer());
  await rename(temporary, target);
  const type = (header.format === 'heif' ? 'avif' : header.format) as FileType;
  const pixels = { width: info.width, height: info.height, rgb: data };
  return { hash, type, ...header.autoOrient, damaged: false, metadata: NO_METADATA as Metadata, pixels };
}
