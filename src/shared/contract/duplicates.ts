import { z } from 'zod';
import { id, ids, takes } from './call.ts';
import type { FileFailure } from './files.ts';
import type { Change } from './organise.ts';
import { filter } from './photos.ts';

export const duplicateKinds = ['exact', 'copy', 'similar'] as const;
export type DuplicateKind = (typeof duplicateKinds)[number];

export interface DuplicateGroup {
  kind: DuplicateKind;
  ids: number[];
  /** The one to keep; null when every one is damaged or offline. */
  best: number | null;
}

export const duplicateCalls = {
  'duplicates.find': takes({
    filter: filter.default({}),
    kinds: z.array(z.enum(duplicateKinds)).default([...duplicateKinds]),
  }).gives<{ groups: DuplicateGroup[]; ms: number }>(),
  /** Remembers that these are not to be offered together again. */
  'duplicates.keepAll': takes({ ids }).gives<Change>(),
  /** The kept photo inherits the others' marks, and is hashed again on disk before they go to the trash. */
  'duplicates.resolve': takes({ keep: id, trash: ids }).gives<{ trashed: number; failures: FileFailure[] }>(),
};
