import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import type { momentsCalls } from '../../../shared/contract/moments.ts';
import { shifted } from '../../../shared/corrections.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { numberedName } from '../../../shared/namePattern.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { writeNewFile } from '../../disk/newFile.ts';
import { getDetails, replacedOrientation } from '../../library/listing.ts';
import { effectiveMetadataOf } from '../../library/metadata.ts';
import { NOTHING_DISCLOSED } from '../../media/metadata/exportTags.ts';
import type { EngineContext, HandlersOf } from '../context.ts';

/** Without a colon, which a file's name cannot hold on Windows. */
const nameOfTime = (seconds: number) =>
  `${Math.floor(seconds / 60)}m${String(Math.floor(seconds % 60)).padStart(2, '0')}s`;

export function momentsHandlers(context: EngineContext): HandlersOf<typeof momentsCalls> {
  const { db, indexer, libraryPaths, pictures, workers } = context;

  function frameOf(id: number, seconds: number) {
    const [video] = getDetails(db, [id]);
    if (video?.kind !== 'video') throw new TesseraError('not-found', 'That video is no longer in the library.');
    if (!video.online) throw new TesseraError('offline', 'The drive with this video is not connected.');
    const { path, takenAt } = video;
    const metadata = { ...effectiveMetadataOf(db, id), takenAt: shifted(takenAt, seconds), milliseconds: null };
    const encoding = { disclosed: { ...NOTHING_DISCLOSED, gps: metadata.gps ?? null } };
    const request = { path, seconds, metadata, encoding, orientation: replacedOrientation(video), forExport: true };
    const { dir, name } = parse(path);
    return {
      stem: join(dir, `${name} ${nameOfTime(seconds)}`),
      write: async (outputPath: string) => void (await workers.run('renderPhoto', { ...request, outputPath })),
    };
  }

  return {
    async 'frames.import'({ id, seconds }) {
      const { stem, write } = frameOf(id, seconds);
      const scratch = join(libraryPaths.scratch, randomUUID());
      await mkdir(libraryPaths.scratch, { recursive: true });
      try {
        await write(scratch);
        const { key, name, width, height } = await pictures.importFile(scratch, stem);
        return { source: { outsideId: key }, name, width, height };
      } finally {
        await rm(scratch, { force: true });
      }
    },

    async 'frames.save'({ id, seconds }) {
      const { stem, write } = frameOf(id, seconds);
      const path = await writeNewFile(`${stem}.jpg`, write, (number) => `${numberedName(stem, number)}.jpg`).catch(
        (error) => {
          throw new TesseraError('unreadable', `The frame could not be saved beside its video. ${reasonFor(error)}`);
        },
      );
      indexer.requestScan();
      return { name: basename(path) };
    },
  };
}
