import { z } from 'zod';
import { MAX_EXPORT_SIDE, MIN_EXPORT_SIDE } from '../limits.ts';
import { ids, path, takes } from './call.ts';

export interface FileFailure {
  path: string;
  reason: string;
}

/** Calls that act on files outside the library's own folder, always at the user's request. */
export const filesCalls = {
  /** Copies originals, or writes JPEGs and MP4s no longer than `longSide`. Never overwrites: a taken name gets a number. */
  'files.export': takes({
    ids,
    folder: path,
    longSide: z.int().min(MIN_EXPORT_SIDE).max(MAX_EXPORT_SIDE).optional(),
    /** With `longSide`, a video gives a JPEG of its poster. */
    posters: z.boolean().default(false),
  })
    .gives<{
      written: string[];
      failures: FileFailure[];
    }>()
    .runsAsTask(),
  /** The files behind these photos that would go to the trash with them. One that another photo keeps does not. */
  'files.trashedWith': takes({ ids }).gives<{ raws: number; videos: number }>().reads('photos'),
  /** Moves originals to the system trash, and counts a stack as one. A file that the trash refuses stays where it is. */
  'files.trash': takes({ ids })
    .gives<{ trashed: number; failures: FileFailure[] }>()
    .runsAsTask({ changesFiles: true, showsAtOnce: true, addsUndoStep: 'trashed' }),
};
