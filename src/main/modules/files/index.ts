// Exports photos, and moves them to the trash.
import { filesCalls } from '../../../shared/contract/files.ts';
import type { Module } from '../module.ts';
import { exporting, trashing } from './operations.ts';

export const files = {
  calls: filesCalls,
  handlers: async () => (await import('./handlers.ts')).filesHandlers,
  fileOperations: [trashing, exporting],
} satisfies Module;

export { trashPhotos } from './trash.ts';
