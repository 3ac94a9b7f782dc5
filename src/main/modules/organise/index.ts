// Ratings, favourites, tags and albums, with undo.
import type { Module } from '../module.ts';

export const organise = {
  handlers: async () => (await import('./handlers.ts')).organiseHandlers,
} satisfies Module;
