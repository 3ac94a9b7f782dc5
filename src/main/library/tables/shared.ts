// The tables that all modules share. A module declares its own in its `index.ts`.
import { albumPhotos, dismissedKeywords, photoTags } from './sharedMarks.ts';
import type { Table } from './table.ts';

/** Parents first. */
export const sharedTables: readonly Table[] = [
  { name: 'settings', holds: 'records', undo: false },
  { name: 'folders', holds: 'records', undo: { updates: ['removed_at', 'path', 'relinked_at'], onlyUpdates: true } },
  { name: 'directories', holds: 'records', undo: false },
  {
    name: 'photos',
    holds: 'records',
    // Undo leaves the notes that a mark was edited, since a sidecar may hold the undone value.
    undo: { updates: ['rating', 'rating_at', 'favourite', 'favourite_at', 'picked', 'picked_at'], onlyUpdates: true },
  },
  { name: 'photo_facts', holds: 'records', undo: false },
  { name: 'files', holds: 'records', undo: false },
  { name: 'sidecars', holds: 'records' },
  { name: 'former_folders', holds: 'records', undo: false },
  {
    name: 'tags',
    holds: 'records',
    undo: { updates: ['path', 'key'], keepIf: 'EXISTS (SELECT 1 FROM photo_tags WHERE tag_id = tags.id)' },
  },
  { name: 'former_tags', holds: 'records', undo: false },
  { name: 'album_folders', holds: 'records' },
  {
    name: 'albums',
    holds: 'records',
    undo: { updates: ['name', 'folder_id'], keepIf: 'EXISTS (SELECT 1 FROM album_photos WHERE album_id = albums.id)' },
  },
  // Before the tags, so that what they take off an heir or an imported photo can be put on again.
  dismissedKeywords,
  photoTags,
  albumPhotos,
  { name: 'searches', holds: 'records' },
  { name: 'smart_albums', holds: 'records' },
  { name: 'outside_pictures', holds: 'records', undo: false },

  { name: 'revisions', holds: 'bookkeeping' },
  { name: 'file_journal', holds: 'bookkeeping' },
  { name: 'photo_changes', holds: 'bookkeeping' },
  { name: 'text_index', holds: 'bookkeeping' },
  { name: 'photo_facets', holds: 'bookkeeping' },
  { name: 'stale_texts', holds: 'bookkeeping' },
  { name: 'places', holds: 'bookkeeping' },
  { name: 'photo_places', holds: 'bookkeeping' },
  { name: 'stale_places', holds: 'bookkeeping' },
  { name: 'moments', holds: 'bookkeeping' },
  { name: 'live_candidates', holds: 'bookkeeping' },
  { name: 'stack_members', holds: 'bookkeeping' },
];
