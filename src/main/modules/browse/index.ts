// Lists photos for the grid, and describes them.
import { browseCalls } from '../../../shared/contract/browse.ts';
import type { Module } from '../module.ts';

export const browse = {
  calls: browseCalls,
  handlers: async () => (await import('./handlers.ts')).browseHandlers,
} satisfies Module;
