// Watched folders, and the photos that have gone missing from them.
import { foldersCalls } from '../../../shared/contract/folders.ts';
import { missingCalls } from '../../../shared/contract/missing.ts';
import type { Module } from '../module.ts';

export const folders = {
  calls: { ...foldersCalls, ...missingCalls },
  handlers: async () => (await import('./handlers.ts')).foldersHandlers,
} satisfies Module;
