// Lists photos for the grid, and describes them.
import type { Module } from '../module.ts';

export const browse = {
  handlers: async () => (await import('./handlers.ts')).browseHandlers,
} satisfies Module;
