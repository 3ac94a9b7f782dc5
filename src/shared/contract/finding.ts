// The search box, the choices that filters offer, and smart albums.
import { type Filter, filterInput, type StoredFilter } from './browse.ts';
import { id, name, takes } from './call.ts';
import type { Change } from './organise.ts';

export type CompletionKind = 'person' | 'place' | 'tag' | 'album' | 'date' | 'camera' | 'lens' | 'filter' | 'words';

export interface Completion {
  kind: CompletionKind;
  label: string;
  /** What tells it from others of its name, such as a city's country or a tag's parent. */
  note?: string;
  /** The whole filter after choosing it, and how many photos that lists. */
  filter: Filter;
  photos: number;
}

export interface Choice {
  name: string;
  photos: number;
}

export interface FilterChoices {
  /** By name. */
  cameras: Choice[];
  lenses: Choice[];
  /** The days of the oldest and the newest photo, as `2024-06-01`. Null in an empty library. */
  days: { first: string; last: string } | null;
}

export interface SmartAlbum {
  id: number;
  name: string;
  filter: StoredFilter;
}

export const findingCalls = {
  /** The same filter, with what its `text` names taken out of that and made parts of their own. */
  'filters.interpret': takes({ filter: filterInput }).gives<Filter>().reads('photos', 'marks'),
  /** What the last words of the filter's `text` may be the start of, best first. Each lists at least one photo. */
  'filters.complete': takes({ filter: filterInput }).gives<Completion[]>().reads('photos', 'marks'),
  /** Among the photos that pass the filter, leaving aside the part that is being chosen. */
  'filters.choices': takes({ filter: filterInput }).gives<FilterChoices>().reads('photos', 'marks'),

  /** By name. A folder that has moved is followed. */
  'smartAlbums.list': takes({}).gives<SmartAlbum[]>().reads('searches', 'photos', 'folders'),
  /** With an id, changes that smart album. */
  'smartAlbums.save': takes({ id: id.optional(), name, filter: filterInput }).gives<Change & { id: number }>().edits(),
  'smartAlbums.delete': takes({ id }).gives<Change>().edits(),
};
