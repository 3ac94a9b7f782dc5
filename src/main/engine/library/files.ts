import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { copyFile, mkdir, rm, stat, utimes } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { fileCalls } from '../../../shared/contract/files.ts';
import type { PhotoDetails } from '../../../shared/contract/photos.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { getDetails, withPairedRaws } from '../../library/listing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { eachPhoto } from './eachPhoto.ts';
import { trashPhotos } from './trash.ts';

/** The system refuses to replace a file, so no check can be overtaken by another program. */
async function copyUnderFreeName(source: string, folder: string, fileName: string): Promise<string> {
  const { name, ext } = parse(fileName);
  for (let number = 1; ; number++) {
    const target = join(folder, number === 1 ? fileName : `${name} (${number})${ext}`);
    try {
      await copyFile(source, target, constants.COPYFILE_EXCL);
      return target;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

export function fileHandlers(context: EngineContext): HandlersOf<typeof fileCalls> {
  const { db, places, workers } = context;

  async function exportOriginal(photo: Pick<PhotoDetails, 'path' | 'name'>, folder: string): Promise<string> {
    const { atime, mtime } = await stat(photo.path);
    const target = await copyUnderFreeName(photo.path, folder, photo.name);
    await utimes(target, atime, mtime);
    return target;
  }

  async function exportResized(
    photo: Pick<PhotoDetails, 'path' | 'name'>,
    folder: string,
    longSide: number,
  ): Promise<string> {
    const outputPath = join(places.scratch, randomUUID());
    await mkdir(places.scratch, { recursive: true });
    try {
      const { path } = await workers.run('renderPhoto', { path: photo.path, outputPath, longSide, forExport: true });
      return await copyUnderFreeName(path, folder, `${parse(photo.name).name}.jpg`);
    } finally {
      await rm(outputPath, { force: true });
    }
  }

  return {
    async 'files.export'({ ids, folder, longSide }) {
      await mkdir(folder, { recursive: true }).catch((error) => {
        throw new TesseraError('invalid-input', `Photos cannot be exported to ${folder}. ${reasonFor(error)}`);
      });
      const photos = getDetails(db, longSide ? ids : withPairedRaws(db, ids));
      const { results, failures } = await eachPhoto(photos, (photo) =>
        longSide ? exportResized(photo, folder, longSide) : exportOriginal(photo, folder),
      );
      return { written: results, failures };
    },

    'files.trash': ({ ids }) => trashPhotos(context, withPairedRaws(db, ids)),
  };
}
