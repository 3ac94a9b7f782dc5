import { queryOptions } from '@tanstack/react-query';
import type { Filter, Sort } from '../../shared/contract/browse.ts';
import type { Topic } from '../../shared/contract/index.ts';
import { engine } from '../engine/client.ts';
import { callOptions } from '../engine/queries.ts';
import { canGoStale } from '../navigation/useCurrentFilter.ts';

/** A view is about to follow its folder or tag when that has gone. Its grid keeps its scroll position and selection meanwhile. */
async function loadLayout(filter: Filter, sort: Sort) {
  const layout = await engine.call('photos.layout', { filter, sort });
  if (layout.ids.length > 0 || !canGoStale(filter)) return layout;
  return engine.call('photos.layout', { filter: await engine.call('filters.current', { filter }), sort });
}

/** A rating or a tag reloads only a listing that it can change. */
export function topicsOfListing(filter: Filter, sort?: Sort): Topic[] {
  const { folder, types, from, to, ...onMarks } = filter;
  return sort?.by === 'rating' || Object.keys(onMarks).length > 0
    ? ['photos', 'folders', 'marks']
    : ['photos', 'folders'];
}

export function listingOptions(filter: Filter, sort: Sort) {
  const options = callOptions('photos.layout', { filter, sort }, topicsOfListing(filter, sort));
  return queryOptions({ ...options, queryFn: () => loadLayout(filter, sort) });
}
