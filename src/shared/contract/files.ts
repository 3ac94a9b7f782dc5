import { ids, takes } from './call.ts';
import { exportsCalls } from './exports.ts';

export interface FileFailure {
  path: string;
  reason: string;
}

export interface Trashed {
  trashed: number;
  /** How many of them are videos, if any. */
  videos?: number;
  /** The files that stay where they are. */
  failures: FileFailure[];
}

/** Calls that act on files outside the library's own folder, always at the user's request. */
export const filesCalls = {
  ...exportsCalls,
  /** The files behind these photos that would go to the trash with them. One that another photo keeps does not. */
  'files.trashedWith': takes({ ids }).gives<{ raws: number; videos: number }>().reads('photos'),
  /** Moves originals to the system trash, and counts a stack as one. A file that the trash refuses stays where it is. */
  'files.trash': takes({ ids })
    .gives<Trashed>()
    .runsAsTask({ changesFiles: true, showsAtOnce: true, addsUndoStep: 'trashed' }),
};
