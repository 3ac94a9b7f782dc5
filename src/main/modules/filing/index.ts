// Renames and moves photos and folders.
import type { Module } from '../module.ts';
import { moving } from './operation.ts';

export const filing = {
  handlers: async () => (await import('./handlers.ts')).filingHandlers,
  fileOperations: [moving],
  tables: [{ name: 'last_moves', holds: 'bookkeeping' }],
} satisfies Module;
