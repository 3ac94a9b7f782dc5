// Ratings, favourites, tags and albums, with undo.
import { organiseCalls } from '../../../shared/contract/organise.ts';
import type { Module } from '../module.ts';

export const organise = {
  calls: organiseCalls,
  handlers: async () => (await import('./handlers.ts')).organiseHandlers,
} satisfies Module;
