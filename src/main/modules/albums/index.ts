// The order, covers and folders of albums, and the albums of a Google Takeout.
import type { Module } from '../module.ts';

export const albums = {
  handlers: async () => (await import('./handlers.ts')).albumsHandlers,
  upkeep: async () => (await import('./takeout.ts')).takeoutUpkeep,
  afterIndexing: async (context) => context.shared((await import('./takeout.ts')).takeoutUpkeep)(),
  tables: [
    { name: 'takeout_albums', holds: 'records' },
    { name: 'takeout_photos', holds: 'records' },
  ],
} satisfies Module;
