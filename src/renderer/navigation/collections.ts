import type { Filter } from '../../shared/contract/browse.ts';
import { flatten } from '../../shared/trees.ts';
import { useCall } from '../engine/queries.ts';
import { baseName } from '../ui/format.ts';
import { navigate, rewind, useNavigation, type View } from './navigation.ts';

/** A collection is what a sidebar row lists. The first of these parts that a filter has names it. */
const collectionParts = ['albumId', 'tagIds', 'folder', 'lastImport', 'favourite'] as const;

export const collectionPart = (filter: Filter) => collectionParts.find((part) => filter[part] !== undefined);

export const smartAlbumIdOf = (view: View): number | undefined =>
  view.kind === 'listing' ? view.smartAlbumId : undefined;

/** The part of a listing's filter that is its title, and no chip. */
export function titlePartOf(view: View) {
  if (view.kind !== 'listing' || view.smartAlbumId) return undefined;
  return collectionParts.find((part) => view.filter[part] !== undefined && (view.titlePart ?? part) === part);
}

/** The view's filter without what merely narrows its collection. */
export function collectionOf(view: View): Filter {
  const part = titlePartOf(view);
  return part ? { [part]: part === 'tagIds' ? view.filter.tagIds?.slice(0, 1) : view.filter[part] } : {};
}

export function isAt(view: View, kind: View['kind'], collection: Filter = {}): boolean {
  if (view.kind !== kind || smartAlbumIdOf(view)) return false;
  return kind !== 'listing' || JSON.stringify(collectionOf(view)) === JSON.stringify(collection);
}

/** Going to the current view scrolls to its top. */
export function goTo(kind: Exclude<View['kind'], 'search' | 'compare' | 'albums'>, filter: Filter = {}): void {
  const view = { kind, filter };
  if (JSON.stringify(useNavigation.getState().current.view) === JSON.stringify(view)) rewind();
  else navigate(view);
}

/** The name of each collection in a filter, or undefined while loading. */
export function useCollectionNames({ albumId, tagIds, folder, lastImport, favourite }: Filter) {
  const albums = useCall('albums.list', {}, { enabled: albumId !== undefined });
  const tags = useCall('tags.list', {}, { enabled: tagIds !== undefined });
  const folders = useCall('folders.list', {}, { enabled: folder !== undefined });
  const root = folders.data?.find(({ id }) => id === folder?.id);
  const tag = tagIds && flatten(tags.data ?? []).find(({ id }) => id === tagIds[0]);
  return {
    albumId: albums.data?.find(({ id }) => id === albumId)?.name,
    tagIds: tag?.path,
    folder: root && (baseName(folder?.subpath ?? '') || root.name),
    lastImport: lastImport && 'Last import',
    favourite: favourite ? 'Favourites' : undefined,
  };
}

/** Undefined while loading. */
export function useListingTitle(view: View): string | undefined {
  const [part, id] = [titlePartOf(view), smartAlbumIdOf(view)];
  const names = useCollectionNames(collectionOf(view));
  const smartAlbums = useCall('smartAlbums.list', {}, { enabled: id !== undefined }).data;
  if (id && !smartAlbums) return undefined;
  return smartAlbums?.find((album) => album.id === id)?.name ?? (part ? names[part] : 'All photos');
}
