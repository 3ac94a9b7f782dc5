// What the window and the engine both know about filters. Apart from the contract, so that it does not load zod.
import type { Filter } from './contract/browse.ts';
import { rangeError } from './dates.ts';

/** A panorama is a landscape or a portrait too. */
export const shapes = ['landscape', 'portrait', 'square', 'panorama'] as const;
export type Shape = (typeof shapes)[number];

/** What "recently added" means, unless the user says otherwise. */
export const RECENT_DAYS = 30;
export const MAX_RECENT_DAYS = 36_500;

/** The parts that list tags. */
export const tagParts = ['tagIds', 'anyTagIds', 'notTagIds'] as const;
export type TagPart = (typeof tagParts)[number];

export const tagIdsIn = (filter: Filter): number[] => tagParts.flatMap((part) => filter[part] ?? []);

export function withoutEmptyParts<Parts extends Filter>(filter: Parts): Parts {
  const isEmpty = (value: unknown) => value === undefined || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => !isEmpty(value))) as Parts;
}

/** The filter with each of its tags replaced, or left out where `replace` gives none. */
export function withTagsReplaced<Parts extends Filter>(
  filter: Parts,
  replace: (id: number, part: TagPart) => number | undefined,
): Parts {
  const lists = tagParts.map((part) => [part, [...new Set(filter[part]?.flatMap((id) => replace(id, part) ?? []))]]);
  return withoutEmptyParts({ ...filter, ...Object.fromEntries(lists) });
}

/** These add up, where any other part takes the place of its like. */
const ADDING = ['tagIds', 'notTagIds', 'terms'] as const;
export const addsUp = (part: string): boolean => (ADDING as readonly string[]).includes(part);

/** The parts that no photo has both of, so that asking for one takes back the other. */
const OPPOSITES: [keyof Filter, keyof Filter][] = [
  ['unrated', 'minRating'],
  ['untagged', 'tagIds'],
  ['untagged', 'anyTagIds'],
];

/** What is left of a filter to stand beside `part`. */
export function restBeside(filter: Filter, part: Filter): Filter {
  const asked = Object.keys(withoutEmptyParts(part)) as (keyof Filter)[];
  const replaced = asked.flatMap((name) => [
    ...(addsUp(name) ? [] : [name]),
    ...OPPOSITES.flatMap((pair) => (pair.includes(name) ? pair.filter((other) => other !== name) : [])),
  ]);
  if (rangeError({ ...filter, ...part })) replaced.push('from', 'to');
  return Object.fromEntries(Object.entries(filter).filter(([name]) => !replaced.includes(name as keyof Filter)));
}

/** The filter with one more chip. */
export function withPart(filter: Filter, part: Filter): Filter {
  const rest = restBeside(filter, part);
  const sums = ADDING.map((name) => [name, [...new Set([...(rest[name] ?? []), ...(part[name] ?? [])])]]);
  return withoutEmptyParts({ ...rest, ...part, ...Object.fromEntries(sums) });
}
