import { z } from 'zod';
import { id, ids, takes } from './call.ts';
import type { FileFailure } from './files.ts';
import type { Change } from './organise.ts';

/** A watched folder, or a folder in it. */
export interface FolderRef {
  id: number;
  subpath: string;
}

export interface Filed extends Change {
  failures: FileFailure[];
}

export interface FolderFiled extends Filed {
  /** Where the folder is now. */
  folder: FolderRef;
}

export interface RenamePreview {
  /** Why the pattern is refused. There are then no rows. */
  problem?: string;
  /** The first photos, in the order of their numbers. */
  rows: { id: number; from: string; to: string; isNumbered: boolean; along: string[] }[];
  total: number;
  changed: number;
  /** How many get a number because their name is taken. */
  numbered: number;
  /** Those that cannot be renamed. */
  failures: FileFailure[];
}

const folder = z.strictObject({ id, subpath: z.string().max(32_767).default('') });
const text = z.string().max(1000);
const renaming = {
  ids,
  pattern: text,
  /** What `{n}` counts by: the order of `ids`, or the oldest first. */
  order: z.enum(['given', 'date']).default('given'),
};
const effects = { changesFiles: true, showsAtOnce: true, addsUndoStep: 'changed' } as const;

/**
 * Renames and moves files within the library's folders. A photo takes its RAW, its movie and its sidecars along.
 * Nothing is overwritten: a name that is taken gets a number.
 */
export const filingCalls = {
  'filing.preview': takes({ ...renaming, limit: z.int().min(0).default(100) })
    .gives<RenamePreview>()
    .reads('photos', 'folders'),
  'filing.rename': takes(renaming).gives<Filed>().runsAsTask(effects),
  /** Makes the folder if need be. */
  'filing.move': takes({ ids, to: folder }).gives<Filed>().runsAsTask(effects),
  /** Takes back the last renaming or move of photos, also one of an earlier launch or one that was cut off. */
  'filing.putBack': takes({}).gives<Filed>().runsAsTask(effects),
  'filing.makeFolder': takes({ parent: folder, name: text }).gives<FolderFiled>().runsAsTask(effects),
  'filing.renameFolder': takes({ folder, name: text }).gives<FolderFiled>().runsAsTask(effects),
  /** With all that it holds, photo or not. */
  'filing.moveFolder': takes({ folder, to: folder }).gives<FolderFiled>().runsAsTask(effects),
  /** Only an empty one. */
  'filing.deleteFolder': takes({ folder }).gives<Filed>().runsAsTask(effects),
};
