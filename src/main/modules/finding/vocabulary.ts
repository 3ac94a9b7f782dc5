// All that has a name in a library, and so can become a chip.
import type { Filter } from '../../../shared/contract/browse.ts';
import type { CompletionKind, FilterChoices } from '../../../shared/contract/finding.ts';
import { COLOUR_LABELS } from '../../../shared/corrections.ts';
import { type Place, placeLabel } from '../../../shared/places.ts';
import { counted } from '../../../shared/plural.ts';
import { MONTHS, twoDigits } from '../../../shared/searchText/dates.ts';
import { KEYWORDS } from '../../../shared/searchText/pieces.ts';
import { keyOf } from '../../../shared/tokens.ts';
import type { Db } from '../../library/db.ts';
import { otherNamesOfCity, otherNamesOfCountry } from '../../library/gazetteer/townNames.ts';
import { lastNameOf, parentOf } from '../../library/subpaths.ts';

export interface Entry {
  kind: CompletionKind;
  label: string;
  note?: string;
  part: Filter;
  /** The label's tokens, each after a space. */
  key: string;
}

export interface Vocabulary {
  entries: Entry[];
  days: FilterChoices['days'];
}

export function entry(kind: CompletionKind, label: string, part: Filter, note?: string): Entry {
  return { kind, label, note: note || undefined, part, key: keyOf(label) };
}

const FILTERS = [
  ...KEYWORDS.map(([part, label]) => entry('filter', label, part)),
  ...[5, 4, 3, 2, 1].map((minRating) =>
    entry('filter', counted(minRating, 'star'), { minRating }, minRating < 5 ? 'or more' : undefined),
  ),
  entry('filter', 'Landscape shape', { shape: 'landscape' }),
  entry('filter', 'Portrait shape', { shape: 'portrait' }),
  entry('filter', 'Square shape', { shape: 'square' }),
  ...COLOUR_LABELS.map((label) => entry('filter', `${label} label`, { label })),
  entry('filter', 'Last import', { lastImport: true }),
  entry('filter', 'RAW files', { types: ['raw'] }),
  ...MONTHS.map((name, index) => entry('date', name, { ofAnyYear: twoDigits(index + 1) }, 'of any year')),
];

/** A tag under People is a person too, though no face is known for it. */
function tagsAndPeople(db: Db): Entry[] {
  const tags = db.all<{ id: number; path: string; isPerson: number }>(
    `SELECT id, path, key GLOB 'people/*' OR id IN (SELECT tag_id FROM people WHERE tag_id) AS isPerson FROM tags`,
  );
  return tags.map(({ id, path, isPerson }) => {
    const parent = parentOf(path);
    const note = parent && !/^people$/i.test(parent) ? `in ${parent}` : undefined;
    return entry(isPerson ? 'person' : 'tag', lastNameOf(path), { tagIds: [id] }, note);
  });
}

const withOtherNames = (named: Entry, names: string[]) => [
  named,
  ...names.map((name) => ({ ...named, key: keyOf(name) })),
];

function places(all: Place[]): Entry[] {
  const cities = all.flatMap((place) => {
    const { city, region, country } = place;
    if (!city) return [];
    return withOtherNames(
      entry('place', city, { place: { city, region, country } }, placeLabel({ region, country })),
      otherNamesOfCity(place),
    );
  });
  const regions = [...Map.groupBy(all, ({ region, country }) => `${region}\n${country}`).values()].flatMap((within) => {
    const [{ region, country }] = within;
    // Berlin is a region too, with nothing else in it.
    if (!region || within.every(({ city }) => city === region)) return [];
    return entry('place', region, { place: { region, country } }, country ? `region of ${country}` : 'region');
  });
  const countries = [...new Set(all.flatMap(({ country }) => country ?? []))].flatMap((country) =>
    withOtherNames(entry('place', country, { place: { country } }), otherNamesOfCountry(country)),
  );
  return [...cities, ...regions, ...countries];
}

function equipment(db: Db, kind: 'camera' | 'lens', part: 'cameras' | 'lenses'): Entry[] {
  const names = db.values<string>(`SELECT DISTINCT ${kind} FROM photo_facets WHERE ${kind} IS NOT NULL`);
  return names.map((name) => entry(kind, name, { [part]: [name] }));
}

/** Steps from each month that has photos to the next, which takes one look into the index. */
function yearsAndMonths(db: Db): Entry[] {
  const months = db.values<string>(
    `WITH RECURSIVE months (month) AS (
       SELECT substr(min(taken_at), 1, 7) FROM photos UNION ALL
       SELECT (SELECT substr(min(taken_at), 1, 7) FROM photos WHERE taken_at > month || '~') FROM months WHERE month IS NOT NULL
     ) SELECT month FROM months WHERE month IS NOT NULL ORDER BY month DESC`,
  );
  const years = [...new Set(months.map((month) => month.slice(0, 4)))];
  const period = (label: string, date: string) => entry('date', label, { from: date, to: date });
  return [
    ...years.map((year) => period(year, year)),
    ...months.map((month) => period(`${MONTHS[Number(month.slice(5)) - 1]} ${month.slice(0, 4)}`, month)),
  ];
}

function daysOf(db: Db): Vocabulary['days'] {
  const [first, last] = ['ASC', 'DESC'].map((order) =>
    db.value<string>(`SELECT substr(taken_at, 1, 10) FROM visible_photos ORDER BY taken_at ${order} LIMIT 1`),
  );
  return first && last ? { first, last } : null;
}

function vocabularyOf(db: Db, placeEntries: Entry[]): Vocabulary {
  const albums = db.all<{ id: number; name: string }>('SELECT id, name FROM albums');
  const entries = [
    ...tagsAndPeople(db),
    ...placeEntries,
    ...albums.map(({ id, name }) => entry('album', name, { albumId: id })),
    ...FILTERS,
    ...yearsAndMonths(db),
    ...equipment(db, 'camera', 'cameras'),
    ...equipment(db, 'lens', 'lenses'),
  ];
  return { entries, days: daysOf(db) };
}

/** Returns a reader of the vocabulary. Places are most of it, and seldom change. */
export function vocabularies({ db }: { db: Db }): () => Vocabulary {
  let known = { json: '[]', entries: [] as Entry[] };
  return () => {
    const json = db.value(
      "SELECT json_group_array(json_object('city', city, 'region', region, 'country', country)) FROM places",
    ) as string;
    if (json !== known.json) known = { json, entries: places(JSON.parse(json)) };
    return vocabularyOf(db, known.entries);
  };
}
