import type { Topic } from '../../shared/contract/index.ts';
import type { Filter, Sort } from '../../shared/contract/photos.ts';
import { callOptions } from '../engine/queries.ts';

/** A rating or a tag reloads only a listing that it can change. */
export function listingOptions(filter: Filter, sort: Sort) {
  const { folder, types, from, to, ...onMarks } = filter;
  const topics: Topic[] = ['photos', 'folders'];
  if (sort.by === 'rating' || Object.keys(onMarks).length > 0) topics.push('marks');
  return callOptions('photos.layout', { filter, sort }, topics);
}
