// Finds photos by one example, by groups of examples, or by a phrase.
import type { Module } from '../module.ts';
import { insideVideos } from '../moments/index.ts';
import { classicDescribers } from './describers.ts';

export const similar = {
  handlers: async () => insideVideos((await import('./handlers.ts')).similarHandlers),
  describers: classicDescribers,
} satisfies Module;

export type { FeatureSchema } from './algorithm/features/schema.ts';

/** Loaded on use, as the handlers are. */
export const rankingParts = () => import('./rankingParts.ts');
export type RankingParts = Awaited<ReturnType<typeof rankingParts>>;
