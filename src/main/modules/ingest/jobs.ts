import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Metadata, NO_METADATA, resolveMetadata } from '../../../shared/metadata.ts';
import type { PhotoDate } from '../../../shared/photoDates.ts';
import { replaceFile } from '../../disk/replaceFile.ts';
import { typeOfName } from '../../media/fileNames.ts';
import { readExif } from '../../media/metadata/exif.ts';
import { readSidecars } from '../../media/metadata/sidecars.ts';
import { metadataOf } from '../../media/metadata/tags.ts';
import { withPicture } from '../../media/openPicture.ts';
import { makeThumbnail } from '../../media/thumbnail.ts';

/** A JPEG's EXIF is one segment of at most 64 kB, near its start. */
const EXIF_WITHIN_BYTES = 128 << 10;

/** A card is slow, so a camera's file is not read whole for its date. */
async function cameraMetadata(path: string): Promise<Metadata | undefined> {
  const type = typeOfName(path);
  if (type === 'jpeg')
    return metadataOf(await readExif(await buffer(createReadStream(path, { end: EXIF_WITHIN_BYTES }))));
  if (type === 'raw')
    return metadataOf(await (await import('../../media/metadata/exiftool.ts')).readWithExifTool(path));
}

async function ownMetadata(path: string): Promise<Metadata> {
  const quick = await cameraMetadata(path).catch(() => undefined);
  if (quick?.dateSource === 'original') return quick;
  // A file that Tessera cannot decode is still worth getting off the card.
  return withPicture(path, async ({ metadata }) => metadata).catch(() => NO_METADATA);
}

export const ingestJobs = {
  /** The date that the library will give the file, unless that is the file's own time. */
  async readDate({
    path,
    sidecars,
  }: {
    path: string;
    sidecars: string[];
  }): Promise<Pick<PhotoDate, 'takenAt' | 'dateSource'>> {
    const name = basename(path);
    const stated = (await readSidecars(name, sidecars)).flatMap((each) => ('metadata' in each ? each.metadata : []));
    const { takenAt, dateSource } = resolveMetadata(await ownMetadata(path), stated, name);
    return { takenAt, dateSource };
  },

  writeThumbnail: ({ path, outputPath }: { path: string; outputPath: string }) =>
    withPicture(path, async (picture) => replaceFile(outputPath, (await makeThumbnail(picture)).jpeg)),
};

type IngestJobs = typeof ingestJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends IngestJobs {}
}
