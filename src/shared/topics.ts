/** What a `changed` event can say is stale. `marks` is what the user puts on photos: ratings, tags, albums. */
export const topics = [
  'photos',
  'folders',
  'marks',
  'descriptors',
  'searches',
  'settings',
  'models',
  'people',
  'stacks',
] as const;
export type Topic = (typeof topics)[number];
