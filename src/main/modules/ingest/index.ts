// Imports photos from a card or folder.
import type { Module } from '../module.ts';
import { copyingShot } from './operation.ts';

export const ingest = {
  handlers: async () => (await import('./handlers.ts')).ingestHandlers,
  jobs: async () => (await import('./jobs.ts')).ingestJobs,
  tables: [{ name: 'imported_files', holds: 'records', undo: false }],
  fileOperations: [copyingShot],
} satisfies Module;

export { withoutOtherImport } from './alone.ts';

export const loadIncomingThumbnails = async () => (await import('./thumbnails.ts')).incomingThumbnails;
