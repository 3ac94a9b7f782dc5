// Exports photos, and moves them to the trash.
import type { Module } from '../module.ts';
import { exporting, trashing } from './operations.ts';

export const files = {
  handlers: async () => (await import('./handlers.ts')).filesHandlers,
  fileOperations: [trashing, exporting],
} satisfies Module;

export { trashPhotos } from './trash.ts';
