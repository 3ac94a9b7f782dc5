// Exports photos, and moves them to the trash.
import type { Module } from '../module.ts';

export const files = {
  handlers: async () => (await import('./handlers.ts')).filesHandlers,
} satisfies Module;

export { trashPhotos } from './trash.ts';
