// Reads and completes what is typed in the search box, and keeps filters as smart albums.
import type { Module } from '../module.ts';

export const finding = {
  handlers: async () => (await import('./handlers.ts')).findingHandlers,
  upkeep: async () => (await import('./upkeep.ts')).textUpkeep,
} satisfies Module;
