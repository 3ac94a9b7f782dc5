// Watched folders, and the photos that have gone missing from them.
import type { Module } from '../module.ts';

export const folders = {
  handlers: async () => (await import('./handlers.ts')).foldersHandlers,
} satisfies Module;
