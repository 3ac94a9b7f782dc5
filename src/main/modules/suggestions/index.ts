// Tags that learn: suggests photos for a tag and tags for photos, and keeps the user's answers.
import type { Module } from '../module.ts';

export const suggestions = {
  handlers: async () => (await import('./handlers.ts')).suggestionsHandlers,
  tables: [
    { name: 'tag_answers', holds: 'decisions', passesToDuplicate: true },
    { name: 'tag_boxes', holds: 'decisions', passesToDuplicate: true },
    { name: 'tag_examples', holds: 'tag-records' },
    { name: 'tag_reviews', holds: 'bookkeeping' },
  ],
} satisfies Module;

export { noteUntagged } from './answers.ts';
export const loadLikelyTags = async () => (await import('./likelyTags.ts')).likelyTags;
