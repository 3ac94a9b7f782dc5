import { z } from 'zod';
import { filterInput, type SortedPhotos } from './browse.ts';
import { ids, takes } from './call.ts';

const pageKind = z.enum(['screenshots', 'documents']);
export type PageKind = z.output<typeof pageKind>;

export interface Pile {
  /** The most typical first, which is the cover. */
  ids: number[];
  /** Set for the piles that are made by what a picture is, whatever it shows. */
  kind?: PageKind;
}

export interface FoundPiles {
  /** The largest first. */
  piles: Pile[];
  /** The untagged photos that are in no pile. */
  rest: number[];
  /** Without the subject model, or until it has seen most of the photos, piles go by look. */
  features: 'learned' | 'classic';
}

export interface PileName {
  /** A tag's path. */
  name: string;
  from: 'tag' | 'words' | 'kind';
}

export const pilesCalls = {
  /** What is left to sort, newest first. */
  'piles.untagged': takes({ filter: filterInput })
    .gives<Pick<SortedPhotos, 'ids' | 'aspects'>>()
    .reads('photos', 'folders', 'marks'),
  /** Groups the untagged photos that match the filter. Nothing is stored: naming a pile is `tags.add`. */
  'piles.find': takes({ filter: filterInput }).gives<FoundPiles>().reads('photos', 'marks', 'descriptors'),
  /** A suggested name for each pile, where there is one. */
  'piles.names': takes({ piles: z.array(z.strictObject({ ids, kind: pageKind.optional() })) })
    .gives<(PileName | null)[]>()
    .reads('marks', 'models'),
  /** The two most unlike parts, the larger first. Photos that are all alike come back as one. */
  'piles.split': takes({ ids }).gives<number[][]>().reads('descriptors'),
  /** The covers of other piles, those most like these photos first. */
  'piles.alike': takes({ ids, covers: ids }).gives<number[]>().reads('descriptors'),
};
