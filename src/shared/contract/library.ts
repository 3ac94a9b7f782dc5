import { z } from 'zod';
import type { Backup } from './backups.ts';
import { folder } from './browse.ts';
import { ids, takes } from './call.ts';

/** One kind of background work: `photos` is the first stage, and any other is named after its descriptor. */
export interface Progress {
  stage: string;
  /** For people: "Indexing photos", "Learning subjects". */
  label: string;
  done: number;
  total: number;
  perSecond: number;
  secondsLeft: number | null;
  paused: boolean;
}

export interface Status {
  /** Photos that have been read, offline ones included. */
  photos: number;
  /** Files that wait for the first stage. */
  pending: number;
  offline: number;
  problems: number;
  /** Photos whose marks wait for a file that has gone, and those of them apart that the user moved to the trash. */
  missing: number;
  trashed: number;
  /** Files that are neither photos nor videos. */
  skipped: number;
  scanning: boolean;
  /** Stages with work left. */
  progress: Progress[];
  /** Lasting conditions to show, such as a watch limit or a full disk. */
  notices: string[];
  /** Present when the database was found damaged, until a backup is restored or declined. `setAsideAs` is empty if it was missing. */
  recovery: { setAsideAs: string; backup: Backup | null } | null;
}

export interface Problem {
  path: string;
  reason: string;
  /** `damaged` photos are shown as far as they decode. `online-only` files are read only on a retry. */
  kind: 'unreadable' | 'damaged' | 'online-only' | 'folder' | 'sidecar';
}

const settingFields = {
  theme: z.enum(['system', 'light', 'dark']),
  /** Show a RAW and the JPEG of the same shot as one photo. */
  pairRawWithJpeg: z.boolean(),
  /** Write ratings and tags to XMP sidecars after each change. */
  writeSidecars: z.boolean(),
  /** The window's remembered view, as its own JSON text. */
  view: z.string().max(1_000_000),
};
export type Settings = z.output<z.ZodObject<typeof settingFields>>;

export const libraryCalls = {
  status: takes({}).gives<Status>().reads('photos', 'folders'),
  /** Scans every folder, and answers when all is up to date. `classic` stops before the models. */
  'index.run': takes({ features: z.enum(['classic', 'learned']).optional() })
    .gives<Status>()
    .acts(),
  'index.pause': takes({ stage: z.string(), paused: z.boolean() }).gives<void>().acts(),
  /** Names the photos and the folder on screen, which are then indexed first. */
  'index.prefer': takes({ ids, folder: folder.optional() }).gives<void>().acts(),
  'problems.list': takes({}).gives<Problem[]>().reads('photos', 'folders'),
  /** Tries every problem file again, or only those named. */
  'problems.retry': takes({ paths: z.array(z.string()).optional() })
    .gives<void>()
    .acts({ showsAtOnce: true }),
  'settings.get': takes({}).gives<Settings>().reads('settings'),
  'settings.set': takes(z.object(settingFields).partial().shape).gives<Settings>().acts({ showsAtOnce: true }),
  /** The status's `recovery` alone, without counting any photos. */
  'recovery.get': takes({}).gives<Status['recovery']>().reads('settings'),
  'recovery.dismiss': takes({}).gives<void>().acts(),
};
