// Saved searches, and pictures from outside the library as their examples.
import type { Module } from '../module.ts';

export const searches = {
  handlers: async () => (await import('./handlers.ts')).searchesHandlers,
} satisfies Module;
