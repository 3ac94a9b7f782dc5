// Saved searches, and pictures from outside the library as their examples.
import { searchesCalls } from '../../../shared/contract/searches.ts';
import type { Module } from '../module.ts';

export const searches = {
  calls: searchesCalls,
  handlers: async () => (await import('./handlers.ts')).searchesHandlers,
} satisfies Module;
