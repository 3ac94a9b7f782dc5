import { z } from 'zod';
import { filterInput } from './browse.ts';
import { id, ids, takes } from './call.ts';
import type { Trashed } from './files.ts';
import type { Change } from './organise.ts';

export const duplicateKinds = ['exact', 'copy', 'similar'] as const;
export type DuplicateKind = (typeof duplicateKinds)[number];

export interface DuplicateGroup {
  kind: DuplicateKind;
  /** From the best to the worst; similar shots in the order that they were taken. */
  ids: number[];
  /** The one to keep; null when every one is damaged or offline. */
  best: number | null;
  /** Those that have the same bytes as the best. Copies become spare only by `duplicates.prove`. */
  spare: number[];
  spareBytes: number;
}

/** Why a copy is not spare. `finer` is less compressed than the best, and `unread` could not be compared. */
export type ReasonToKeep =
  | 'differs'
  | 'linked'
  | 'original'
  | 'more-pictures'
  | 'more-channels'
  | 'motion'
  | 'metadata'
  | 'larger'
  | 'finer'
  | 'reduced-page'
  | 'damaged'
  | 'unread';

/** A group of copies once its files have been read, which can change the best. */
export interface Proof extends Pick<DuplicateGroup, 'ids' | 'best'> {
  /** Those that are proved to add nothing to the best. */
  spare: number[];
  /** For each of the rest. */
  reasons: Record<number, ReasonToKeep>;
}

/** A folder that settling leaves without some of its photos. */
export interface LosingFolder {
  folder: { id: number; subpath: string };
  path: string;
  name: string;
  losing: number;
  photos: number;
}

const resolution = { keep: id, alsoKeep: ids.optional(), trash: ids };
const resolutions = z.array(z.strictObject(resolution));

export interface Resolution {
  keep: number;
  /** The others that stay. They are not offered together again. */
  alsoKeep?: number[];
  trash: number[];
}

export const duplicatesCalls = {
  /** By kind, and within a kind the newest first. */
  'duplicates.find': takes({
    filter: filterInput,
    kinds: z.array(z.enum(duplicateKinds)).default([...duplicateKinds]),
  })
    .gives<{ groups: DuplicateGroup[]; ms: number }>()
    .reads('photos', 'descriptors', 'marks'),
  /** Compares the files of a group of copies, given in the group's order. The answers are stored. */
  'duplicates.prove': takes({ ids }).gives<Proof>().reads('photos', 'descriptors', 'marks'),
  'duplicates.losingFolders': takes({ groups: resolutions })
    .gives<LosingFolder[]>()
    .reads('photos', 'descriptors', 'marks'),
  /** Makes an album of each. Settling afterwards puts the kept photos in the places of the trashed. */
  'duplicates.keepAsAlbums': takes({ folders: z.array(z.strictObject({ id, subpath: z.string() })) })
    .gives<Change>()
    .edits(),
  /** Remembers that these are not to be offered together again. */
  'duplicates.keepAll': takes({ ids }).gives<Change>().edits(),
  /** The kept photo inherits the marks of its copies, and is hashed again on disk before the others go to the trash. */
  'duplicates.resolve': takes(resolution)
    .gives<Trashed>()
    .acts({ changesFiles: true, showsAtOnce: true, addsUndoStep: 'trashed' }),
  /** The same for many groups, each of which must still be identical files. A refusal is listed as a failure. */
  'duplicates.resolveExact': takes({ groups: resolutions })
    .gives<Trashed>()
    .runsAsTask({ changesFiles: true, showsAtOnce: true, addsUndoStep: 'trashed' }),
};
