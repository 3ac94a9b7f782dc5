import { z } from 'zod';
import type { MediaKind } from '../fileTypes.ts';
import { path, takes } from './call.ts';
import type { FileFailure } from './files.ts';

/** A photo or video on a card, with the files that go along with it. */
export interface IncomingShot {
  /** Names it in `only`, and its thumbnail as an `incoming` picture. */
  key: string;
  name: string;
  kind: MediaKind;
  /** The extensions of the other files, as `CR2` and `XMP`. */
  companions: string[];
  takenAt: string;
  bytes: number;
  /** It was moved to the trash earlier, or the library has it only on a drive that is away. */
  history?: 'trashed' | 'offline';
}

/** Files of other types, and sidecars whose photo the library has without them. The user may be about to format the card. */
export interface OtherFiles {
  count: number;
  extensions: string[];
}

export interface Survey {
  /** What the library lacks, oldest first. */
  shots: IncomingShot[];
  /** How many others it has, or the source holds twice. */
  known: number;
  /** The source is in the library itself, so its photos are known without having been copied anywhere. */
  isWatched: boolean;
  otherFiles: OtherFiles;
  failures: FileFailure[];
}

const choices = {
  to: path,
  /** Of the folders below `to`. A last part with `{name}`, `{n}` or `{time}` names the files. */
  pattern: z.string().max(1000).default('{year}/{date}'),
  rename: z.string().max(1000).optional(),
  secondCopy: path.optional(),
};
export const ingestChoices = z.object(choices);
export type IngestChoices = z.output<typeof ingestChoices>;

const request = {
  source: path,
  ...choices,
  /** The keys of the shots to copy. By default, all but those that the library has on a drive that is away. */
  only: z.array(z.string()).optional(),
};

export interface IngestPreview {
  /** Why each choice cannot be used, where it cannot. */
  problems: Partial<Record<keyof IngestChoices, string>>;
  /** Where the first and the last photo go, from `to`. */
  examples: string[];
  /** On the drive of `to`. */
  freeBytes?: number;
}

export interface Ingested {
  /** Every new file in `to`, sidecars too. */
  written: string[];
  /** How many shots they make up, and how many of those are videos. */
  imported: number;
  videos: number;
  /** How many photo and video files were left out, because they were there already. */
  skipped: number;
  otherFiles: OtherFiles;
  failures: FileFailure[];
  /** Why it ended early, where a drive was pulled or is full. What was left counts as failed. */
  interruption?: string;
  /** Why the files that were left out may have no other copy. */
  warning?: string;
}

export const ingestCalls = {
  /** The mounted cards, and the choices of the last import or else the usual ones. */
  'ingest.suggest': takes({}).gives<{ cards: string[]; choices: IngestChoices }>().acts(),
  /** Looks at a card or folder, and changes nothing. */
  'ingest.survey': takes({ source: path }).gives<Survey>().runsAsTask(),
  /** Checks the choices against the last survey of the source. */
  'ingest.preview': takes(request).gives<IngestPreview>().reads('folders'),
  /** Copies and verifies what is new, and adds `to` to the library. The photos get their tags as they are indexed. */
  'ingest.run': takes({ ...request, tags: z.array(z.string()).default([]) })
    .gives<Ingested>()
    .runsAsTask({ changesFiles: true, showsAtOnce: true }),
  /** How many files the last import copied that are in the library, or on their way into it. */
  'ingest.last': takes({}).gives<{ files: number }>().reads('photos'),
};
