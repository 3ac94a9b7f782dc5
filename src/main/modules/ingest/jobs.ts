import { basename } from 'node:path';
import { type Metadata, NO_METADATA, resolveMetadata } from '../../../shared/metadata.ts';
import type { PhotoDate } from '../../../shared/photoDates.ts';
import { replaceFile } from '../../disk/replaceFile.ts';
import { typeOfName } from '../../media/fileNames.ts';
import { readSidecars } from '../../media/metadata/sidecars.ts';
import { metadataOf } from '../../media/metadata/tags.ts';
import { withPicture } from '../../media/openPicture.ts';
import { makeThumbnail } from '../../media/thumbnail.ts';

/** A sidecar's date counts even beside a file that cannot be decoded. */
async function ownMetadata(path: string): Promise<Metadata> {
  try {
    if (typeOfName(path) !== 'raw') return await withPicture(path, async ({ metadata }) => metadata);
    // ExifTool reads only the parts that it needs.
    return metadataOf(await (await import('../../media/metadata/exiftool.ts')).readWithExifTool(path));
  } catch {
    return NO_METADATA;
  }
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
    withPicture(path, async (picture) =>
      replaceFile(outputPath, (await makeThumbnail(picture, { jpegPreview: true })).jpeg),
    ),
};

type IngestJobs = typeof ingestJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends IngestJobs {}
}
