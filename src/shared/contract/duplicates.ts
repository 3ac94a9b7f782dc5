import { z } from 'zod';
import { id, ids, takes } from './call.ts';
import type { FileFailure } from './files.ts';
import type { Change } from './organise.ts';
import { filterInput } from './photos.ts';

export const duplicateKinds = ['exact', 'copy', 'similar'] as const;
export type DuplicateKind = (typeof duplicateKinds)[number];

export interface DuplicateGroup {
  kind: DuplicateKind;
  /** From the best to the worst; similar shots in the order that they were taken. */
  ids: number[];
  /** The one to keep; null when every one is damaged or offline. */
  best: number | null;
  /** The size of all but the best. */
  spareBytes: number;
}

const resolution = { keep: id, trash: ids };

export interface Resolution {
  keep: number;
  trash: number[];
}

export interface Resolved {
  trashed: number;
  /** The files that stay where they are. */
  failures: FileFailure[];
}

export const duplicateCalls = {
  /** By kind, and within a kind the newest first. */
  'duplicates.find': takes({
    filter: filterInput,
    kinds: z.array(z.enum(duplicateKinds)).default([...duplicateKinds]),
  }).gives<{ groups: DuplicateGroup[]; ms: number }>(),
  /** Remembers that these are not to be offered together again. */
  'duplicates.keepAll': takes({ ids }).gives<Change>(),
  /** The kept photo inherits the others' marks, and is hashed again on disk before they go to the trash. */
  'duplicates.resolve': takes(resolution).gives<Resolved>(),
  /** The same for many groups, each of which must still be identical files. A refusal is listed as a failure. */
  'duplicates.resolveExact': takes({ groups: z.array(z.strictObject(resolution)) }).gives<Resolved>(),
};
