import type Sqlite from 'better-sqlite3';
import { albumOrder } from './albumOrder.ts';
import { boxFrames } from './boxFrames.ts';
import { caselessTags } from './caselessTags.ts';
import { codedChecksums } from './codedChecksums.ts';
import { corrections } from './corrections.ts';
import { culling } from './culling.ts';
import { effectiveMetadata } from './effectiveMetadata.ts';
import { faceNames } from './faceNames.ts';
import { faces } from './faces.ts';
import { fileJournal } from './fileJournal.ts';
import { filing } from './filing.ts';
import { filterTrails } from './filterTrails.ts';
import { finding } from './finding.ts';
import { firstRelease } from './firstRelease.ts';
import { importedFiles } from './importedFiles.ts';
import { livePhotos } from './livePhotos.ts';
import { moments } from './moments.ts';
import { photoIdentity } from './photoIdentity.ts';
import { places } from './places.ts';
import { plainNames } from './plainNames.ts';
import { stacks } from './stacks.ts';
import { tagLessons } from './tagLessons.ts';

/** SQL, or a function where SQL cannot do it. */
export type Migration = string | ((connection: Sqlite.Database) => void);

/**
 * The library's format, oldest step first. `user_version` counts the steps that a library has taken, so a step
 * that has been released is never edited.
 */
export const migrations: readonly Migration[] = [
  firstRelease,
  caselessTags,
  photoIdentity,
  filterTrails,
  effectiveMetadata,
  plainNames,
  stacks,
  fileJournal,
  moments,
  tagLessons,
  livePhotos,
  faces,
  boxFrames,
  faceNames,
  finding,
  corrections,
  importedFiles,
  albumOrder,
  culling,
  filing,
  places,
  codedChecksums,
];
