import { z } from 'zod';
import { filterInput } from './browse.ts';
import { id, ids, takes } from './call.ts';
import type { Change } from './organise.ts';

const flags = ['picked', 'rejected', 'none'] as const;
export type Flag = (typeof flags)[number];

/**
 * Photos that a listing may fold behind one of them. Unlike a RAW or a Live Photo's movie, each frame is a photo in its
 * own right: no call acts on one that it was not given.
 */
export interface FrameStack {
  kind: 'burst' | 'bracket' | 'manual';
  /** The best cover first, and the rejected last. */
  ids: number[];
  /** Those that are never folded away, because of their marks. */
  wanted: number[];
  rejected: number[];
  /** The frame that Tessera would choose: the sharpest, or a bracket's middle exposure. */
  suggested: number | null;
}

export const cullingCalls = {
  /** A rejected photo has the rating -1, as in XMP. Its stars return with the next flag. */
  'photos.flag': takes({ ids, flag: z.enum(flags) })
    .gives<Change>()
    .edits(),
  /** Picks some frames and rejects the others, in one step. Others that are picked, starred or favourites are left. */
  'photos.pickOnly': takes({ ids, among: ids }).gives<Change>().edits(),
  /** The rejected photos that a filter lets through. `spared` would take a file to the trash that is marked as wanted. */
  'photos.rejected': takes({ filter: filterInput })
    .gives<{ ids: number[]; spared: number[] }>()
    .reads('photos', 'folders', 'marks'),

  /** Of the photos that the filter lists. With `ids`, only the stacks that hold one of those. */
  'stacks.list': takes({ filter: filterInput, ids: ids.optional() })
    .gives<FrameStack[]>()
    .reads('photos', 'folders', 'marks', 'stacks'),
  /** The photos leave the stacks that they were in. */
  'stacks.make': takes({ ids, coverId: id.optional() }).gives<Change>().edits(),
  /** They are not stacked again unasked. */
  'stacks.leave': takes({ ids }).gives<Change>().edits(),
  'stacks.setCover': takes({ id }).gives<Change>().edits(),
};
