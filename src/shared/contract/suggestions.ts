// Tags that learn.

import { z } from 'zod';
import { MAX_TOP } from '../limits.ts';
import { filterInput } from './browse.ts';
import { id, ids, takes } from './call.ts';
import { type Change, tagPath } from './organise.ts';
import { featureSets, type Match, type Results } from './query.ts';
import { examplesQuery } from './similar.ts';

export interface Suggestions extends Results {
  /** The photos whose answers would teach most, the most telling first. Some may be among the good matches. */
  unsure: Match[];
  /** There are more good matches than `matches` holds. */
  hasMore: boolean;
  /** Why there is no good match, where the cause lies with the tag. `notes` says the same in words. */
  obstacle?: 'no-examples' | 'not-indexed' | 'nothing-in-common' | 'person';
  /** How many photos were not looked at, because they are not indexed yet. */
  unseen: number;
  /** How many photos were turned down or skipped. */
  answers: number;
}

export interface SuggestionsToReview extends Suggestions {
  /** Photos with a greater id have arrived since the tag's last review. */
  newAfter: number;
}

export interface LikelyTag {
  id: number;
  path: string;
  /** From 0 to 1. Above a half, most of the photos probably deserve the tag. */
  likelihood: number;
}

const answered = ids.default([]);

export const suggestionsCalls = {
  /** Photos that probably deserve a tag. Without `top`, all the good matches and a few weaker ones. */
  'suggestions.forTag': takes({
    tagId: id,
    filter: filterInput,
    top: z.int().min(1).max(MAX_TOP).optional(),
    features: z.enum(featureSets).optional(),
  })
    .gives<SuggestionsToReview>()
    .reads('photos', 'descriptors', 'marks', 'models'),
  /** One page of a review, as one step of undo. `yes` puts the tag on, and `no` takes it off. */
  'suggestions.answer': takes({ tagId: id, yes: answered, no: answered, skip: answered }).gives<Change>().edits(),
  /** Teaches a tag, which may be new, the examples of a search. The photos of `like` get the tag. */
  'suggestions.teach': takes({
    tag: tagPath,
    ...examplesQuery.pick({ like: true, unlike: true, neutral: true }).shape,
  })
    .gives<Change & { id: number }>()
    .edits(),
  /** Forgets all that a tag was taught, but for the photos that have it. */
  'suggestions.forget': takes({ tagId: id }).gives<Change>().edits(),

  /** Each tag's good matches among the photos that arrived after its last review. It works slowly, between other calls. */
  'suggestions.countNew': takes({})
    .gives<{ tagId: number; photos: number }[]>()
    .reads('photos', 'descriptors', 'marks', 'models', 'searches'),
  'suggestions.markReviewed': takes({ tagId: id }).gives<null>().acts(),

  /** For each group of photos, such as a selection or a pile, the tags that it probably deserves, the likeliest first. */
  'suggestions.likelyTags': takes({ groups: z.array(ids) })
    .gives<LikelyTag[][]>()
    .reads('marks', 'descriptors', 'models'),
};
