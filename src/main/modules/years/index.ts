// Browses by time: years, trips, this day in earlier years, and where each day was spent.
import type { Module } from '../module.ts';

export const years = {
  handlers: async () => (await import('./handlers.ts')).yearsHandlers,
} satisfies Module;
