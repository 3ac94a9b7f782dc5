// Says what narrows a view, one chip for each thing, so that no filter is forgotten.
import type { Filter } from '../../shared/contract/browse.ts';
import type { Tag } from '../../shared/contract/organise.ts';
import { RECENT_DAYS, type Shape, tagIdsIn } from '../../shared/filterParts.ts';
import { MAX_RATING } from '../../shared/limits.ts';
import { flatten } from '../../shared/trees.ts';
import { useCall } from '../engine/queries.ts';
import { collectionOf, useCollectionNames } from '../navigation/collections.ts';
import type { View } from '../navigation/navigation.ts';
import { countOf, formatDate, formatMonth, monthName, typeNames, wallClockFormat } from '../ui/format.ts';
import { baseFilter } from './narrow.ts';

export interface FilterChip {
  label: string;
  /** The change that takes it out of the filter. */
  removal: Filter;
}

export const shapeNames: Record<Shape, string> = {
  landscape: 'Landscape',
  portrait: 'Portrait',
  square: 'Square',
  panorama: 'Panorama',
};

const addedLabel = (days: number): string =>
  days === RECENT_DAYS ? 'Recently added' : days === 0 ? 'Added today' : `Added in the last ${countOf(days, 'day')}`;

const spell = (date: string) => (date.length === 4 ? date : date.length === 7 ? formatMonth(date) : formatDate(date));
const dayAlone = wallClockFormat({ month: 'long', day: 'numeric' });
const either = (names: string[]) => names.join(' or ');

function datesLabel({ from, to }: Filter): string | undefined {
  if (from && to) return from === to ? spell(from) : `${spell(from)} – ${spell(to)}`;
  return from ? `From ${spell(from)}` : to && `To ${spell(to)}`;
}

/** A tag goes by its last name, unless another tag has that too. */
export function tagLabel(tags: Tag[] | undefined, id: number): string {
  const tag = tags?.find((other) => other.id === id);
  if (!tags || !tag) return tags ? 'A deleted tag' : '…';
  return tags.some((other) => other !== tag && other.name === tag.name) ? tag.path : tag.name;
}

/** A smart album keeps its album or folder when that has gone. */
function useNames(filter: Filter) {
  const names = useCollectionNames(filter);
  const albums = useCall('albums.list', {}, { enabled: filter.albumId !== undefined }).data;
  const folders = useCall('folders.list', {}, { enabled: filter.folder !== undefined }).data;
  return {
    albumId: names.albumId ?? (albums && 'A deleted album'),
    folder: names.folder ?? (folders && 'A folder that is not in the library'),
  };
}

type Names = ReturnType<typeof useNames>;
type Labels = { [Part in keyof Filter]-?: (value: NonNullable<Filter[Part]>) => string | undefined };
type SinglePart = Exclude<keyof Filter, 'text' | 'terms' | 'tagIds' | 'notTagIds' | 'from' | 'to'>;

/** In the order in which the chips stand. */
function labelsOf(names: Names, tags: Tag[] | undefined): Pick<Labels, SinglePart> {
  return {
    anyTagIds: (ids) => either(ids.map((id) => tagLabel(tags, id))),
    albumId: () => names.albumId,
    folder: () => names.folder,
    place: ({ city, region, country }) => city ?? region ?? country ?? 'Unnamed place',
    area: () => 'Map area',
    ofAnyYear: (date) => (date.length === 2 ? monthName : dayAlone)(`2000-${date}`),
    kind: (kind) => (kind === 'video' ? 'Videos' : 'Photos only'),
    favourite: (is) => (is ? 'Favourites' : 'Not favourites'),
    lastImport: () => 'Last import',
    picked: (is) => (is ? 'Picked' : 'Not picked'),
    rejected: (is) => (is ? 'Rejected' : 'Not rejected'),
    minRating: (stars) => countOf(stars, 'star') + (stars < MAX_RATING ? ' or more' : ''),
    unrated: () => 'Unrated',
    untagged: () => 'Untagged',
    label: (label) => `${label} label`,
    shape: (shape) => shapeNames[shape],
    screenshot: (is) => (is ? 'Screenshots' : 'No screenshots'),
    hasPlace: (has) => (has ? 'Has a place' : 'No place'),
    cameras: either,
    lenses: either,
    addedWithinDays: addedLabel,
    types: (types) => types.map((type) => typeNames[type]).join(', '),
  };
}

/** The collection that is the view's title has none. */
export function useChips(view: View): FilterChip[] {
  const filter = baseFilter(view);
  const names = useNames(filter);
  const tree = useCall('tags.list', {}, { enabled: tagIdsIn(filter).length > 0 }).data;
  const tags = tree && flatten(tree);
  const title = collectionOf(view);

  function each<Part extends 'terms' | 'tagIds' | 'notTagIds'>(
    part: Part,
    labelOf: (item: NonNullable<Filter[Part]>[number]) => string,
  ): FilterChip[] {
    const items: NonNullable<Filter[Part]>[number][] = filter[part] ?? [];
    return items
      .slice(title[part]?.length)
      .map((item) => ({ label: labelOf(item), removal: { [part]: items.filter((other) => other !== item) } }));
  }
  const singles = Object.entries(labelsOf(names, tags)).flatMap(([part, labelOf]) => {
    const value = filter[part as SinglePart];
    if (value === undefined || part in title) return [];
    return { label: labelOf(value as never) ?? '…', removal: { [part]: undefined } };
  });
  const dates = datesLabel(filter);
  return [
    ...each('tagIds', (id) => tagLabel(tags, id)),
    ...each('terms', String),
    ...singles,
    ...each('notTagIds', (id) => `Not ${tagLabel(tags, id)}`),
    ...(dates ? [{ label: dates, removal: { from: undefined, to: undefined } }] : []),
  ];
}
