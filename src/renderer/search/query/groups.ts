// The three groups of examples, as plain data.

import type { Source } from '../../../shared/contract/query.ts';
import type { Search } from '../../../shared/contract/searches.ts';
import type { Example } from '../../../shared/contract/similar.ts';
import { shownSource } from '../../video/matchedFrames.tsx';

export const groupNames = ['like', 'unlike', 'neutral'] as const;
export type GroupName = (typeof groupNames)[number];
export type ExampleGroups = Record<GroupName, Example[]>;

export type SearchOf<Kind extends Search['kind']> = Extract<Search, { kind: Kind }>;
export type GroupSearch = SearchOf<'examples'>;
export type RegionSearch = SearchOf<'layout' | 'pattern' | 'subimage'>;
/** The kinds of search that can start from one picture. */
export type PictureSearchKind = (GroupSearch | RegionSearch)['kind'];

export const isHandMade = (search: Search) => search.kind === 'canvas' || search.kind === 'colour';

/** Words, and the parts of a filter for which false is not the same as either. */
const MEANT_AS_GIVEN = ['phrase', 'text', 'favourite', 'screenshot', 'hasPlace', 'picked', 'rejected'];

/** Fields at these values mean the same when they are left out. */
function isDefault(name: string, value: unknown): boolean {
  if (MEANT_AS_GIVEN.includes(name)) return false;
  if (name === 'weight') return value === 1;
  return value === false || value === 'auto' || (Array.isArray(value) && !value.length);
}

/** The same text for two searches, or two examples, that mean the same. */
export function keyOf(data: unknown): string {
  return JSON.stringify(data, (_, value) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const fields = Object.entries(value).filter(([name, field]) => !isDefault(name, field));
    return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export const photoExample = (photoId: number): Example => ({ source: shownSource(photoId) });

export const isFace = (example: Example): boolean => 'face' in example;

export const photoIdOf = (example: Example): number | null =>
  'source' in example && 'photoId' in example.source ? example.source.photoId : null;

const mapGroups = <Value>(make: (name: GroupName) => Value): Record<GroupName, Value> => ({
  like: make('like'),
  unlike: make('unlike'),
  neutral: make('neutral'),
});

/** A group query's examples, or the judged results of a pattern search, each as the area where it matched. */
export function groupsOf(search: Search): ExampleGroups {
  return mapGroups((name) => {
    if (search.kind === 'examples') return search.query[name] ?? [];
    const judgements = search.kind === 'pattern' ? (search.query[name] ?? []) : [];
    return judgements.map(({ rect, ...source }) => ({ source, region: { rect } }));
  });
}

function toJudgement(example: Example) {
  if (!('source' in example) || !example.region || !('rect' in example.region)) return [];
  return [{ ...example.source, rect: example.region.rect }];
}

function withGroups(search: Search, groups: ExampleGroups): Search {
  if (search.kind === 'examples') return { ...search, query: { ...search.query, ...groups } };
  if (search.kind !== 'pattern') return search;
  return { ...search, query: { ...search.query, ...mapGroups((name) => groups[name].flatMap(toJudgement)) } };
}

/** Puts examples in one group and takes them out of the others. With no group, it only takes them out. */
export function withExamples(search: Search, examples: readonly Example[], group: GroupName | null): Search {
  const moving = new Map(examples.map((example) => [keyOf(example), example]));
  const before = groupsOf(search);
  const after = mapGroups((name) => {
    if (name !== group) return before[name].filter((example) => !moving.has(keyOf(example)));
    return [...new Map([...before[name].map((example) => [keyOf(example), example] as const), ...moving]).values()];
  });
  return withGroups(search, after);
}

export const allExamples = (search: Search): Example[] => Object.values(groupsOf(search)).flat();

/** The library's photos that show what is sought. They are not among the results, but belong with the good ones. */
export function examplePhotos(search: Search): number[] {
  const start = 'source' in search.query ? [{ source: search.query.source }] : [];
  return [...new Set([...start, ...groupsOf(search).like].flatMap((example) => photoIdOf(example) ?? []))];
}

/** The picture of a search that starts from just one, which any other kind of search could start from too. */
export function soleSource(search: Search): Source | undefined {
  if (isHandMade(search)) return undefined;
  if (search.kind !== 'examples') return search.query.source;
  const [first] = groupsOf(search).like;
  return first && 'source' in first && allExamples(search).length === 1 ? first.source : undefined;
}
