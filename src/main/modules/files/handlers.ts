import { randomUUID } from 'node:crypto';
import { copyFile, mkdir, rm, stat, utimes } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { PhotoDetails } from '../../../shared/contract/browse.ts';
import type { filesCalls } from '../../../shared/contract/files.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { makeFolder } from '../../disk/makeFolder.ts';
import { writeNewFile } from '../../disk/newFile.ts';
import { removeAbandonedFiles } from '../../disk/temporaryFiles.ts';
import { beginOperation, endOperation, unlessDiskFull } from '../../library/journal.ts';
import { getDetails, getPhotos, replacedOrientation } from '../../library/listing.ts';
import { effectiveMetadataOf } from '../../library/metadata.ts';
import { stacksToRemove, withStackMembers } from '../../library/stacks.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { eachPhoto } from '../eachPhoto.ts';
import { exportNamer } from './exportNames.ts';
import { exporting } from './operations.ts';
import { trashPhotos } from './trash.ts';

type Exported = Omit<PhotoDetails, 'thumbnail'>;

/** The copy keeps the times of its source. */
function copyUnderFreeName(source: string, folder: string, fileName: string): Promise<string> {
  const { name, ext } = parse(fileName);
  const copy = async (temporary: string) => {
    const { atime, mtime } = await stat(source);
    await copyFile(source, temporary);
    await utimes(temporary, atime, mtime);
  };
  return writeNewFile(join(folder, fileName), copy, (number) => join(folder, `${name} (${number})${ext}`));
}

export function filesHandlers(context: EngineContext): HandlersOf<typeof filesCalls> {
  const { db, libraryPaths, workers } = context;

  const shownOf = (photo: Exported) => ({
    orientation: replacedOrientation(photo),
    metadata: effectiveMetadataOf(db, photo.id),
  });

  async function exportResized(photo: Exported, folder: string, longSide: number): Promise<string> {
    const outputPath = join(libraryPaths.scratch, randomUUID());
    await mkdir(libraryPaths.scratch, { recursive: true });
    try {
      const { path } = await workers.run('renderPhoto', {
        path: photo.path,
        outputPath,
        longSide,
        forExport: true,
        ...shownOf(photo),
      });
      return await copyUnderFreeName(path, folder, `${parse(photo.name).name}.jpg`);
    } finally {
      await rm(outputPath, { force: true });
    }
  }

  /** It may take minutes, so stopping the task does not wait for it. */
  function exportResizedVideo(video: Exported, folder: string, longSide: number, signal?: AbortSignal) {
    const stem = join(folder, parse(video.name).name);
    const request = { path: video.path, longSide, ...shownOf(video) };
    const write = (outputPath: string) => workers.run('resizeVideo', { ...request, outputPath }, { signal });
    return writeNewFile(`${stem}.mp4`, write, (number) => `${stem} (${number}).mp4`);
  }

  return {
    async 'files.export'({ ids, folder, longSide, posters }, task) {
      try {
        makeFolder(folder);
      } catch (error) {
        throw new TesseraError('invalid-input', `Photos cannot be exported to ${folder}. ${reasonFor(error)}`);
      }
      removeAbandonedFiles(folder);
      const photos = getDetails(db, longSide ? ids : withStackMembers(db, ids));
      const nameOf = exportNamer(photos, folder);
      // Photos must get off a full disk, journal or not.
      const entry = unlessDiskFull(() => beginOperation(db, exporting, { folder }));
      const exportOne = (photo: Exported) => {
        if (!longSide) return copyUnderFreeName(photo.path, folder, nameOf(photo));
        if (photo.kind === 'photo' || posters) return exportResized(photo, folder, longSide);
        return exportResizedVideo(photo, folder, longSide, task?.signal);
      };
      const { results, failures } = await eachPhoto(photos, exportOne, { task });
      if (entry) unlessDiskFull(() => endOperation(db, entry));
      return { written: results, failures };
    },

    'files.trashedWith'({ ids }) {
      const members = getPhotos(
        db,
        stacksToRemove(db, ids).flatMap((stack) => stack.slice(1)),
      );
      const videos = members.filter(({ kind }) => kind === 'video').length;
      return { raws: members.length - videos, videos };
    },

    'files.trash': ({ ids }, task) => trashPhotos(context, stacksToRemove(db, ids), task),
  };
}
