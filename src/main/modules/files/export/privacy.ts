// Decides which marks an export lets out. A keyword can tell a place or a name as well as the field for it does.
import type { PhotoDetails } from '../../../../shared/contract/browse.ts';
import type { ExportOptions } from '../../../../shared/exporting.ts';
import type { Place } from '../../../../shared/places.ts';
import { foldCase } from '../../../../shared/tagPaths.ts';
import type { Db } from '../../../library/db.ts';
import { namePosition } from '../../../library/gazetteer/index.ts';
import { otherNamesOf } from '../../../library/gazetteer/townNames.ts';
import { unlessDiskFull } from '../../../library/journal.ts';
import { fileMetadataOf } from '../../../library/metadata.ts';
import { refreshPlaces } from '../../../library/places.ts';
import { lastNameOf, parentOf } from '../../../library/subpaths.ts';
import type { Disclosed } from '../../../media/metadata/exportTags.ts';
import { flatForm } from '../../../media/metadata/keywords.ts';

/** The top-level tags under which programs, in their commonest languages, file people and places. */
const PEOPLE_ROOT = /^(people|persons?|faces|who|personen|personnes|personas|persone|pessoas)(\/|$)/i;
const PLACES_ROOT = /^(places?|locations?|where|orte|lieux|lugares|luoghi|locais|plaatsen)(\/|$)/i;
/** Flickr's and GeoSetter's machine tags, such as `geo:lat=41.89`. */
const POSITION_TAG = /(^|\/)geo:/i;
/** A flat keyword such as “People/Ann” is one name here, and tells as much as the path. */
const liesUnder = (root: RegExp, path: string) => root.test(flatForm(path.split('/')[0]));
const MAX_WORDS_IN_NAME = 8;
/** Shorter parts of a name, such as “de” and “van”, are other words too. */
const MIN_NAME_PART = 3;

/** Without case and accents. Ideographs, which have no spaces between them, are a word each. */
const wordsOf = (text: string): string[] =>
  foldCase(text)
    .replace(/\p{M}/gu, '')
    .match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu) ?? [];

const phraseOf = (text: string) => wordsOf(text).join(' ');
const phrasesOf = (texts: string[]) => new Set(texts.map(phraseOf).filter(Boolean));

/** Whether the keyword holds one of the names as whole words, as “Ann’s birthday” holds Ann. */
function mentions(keyword: string, names: Set<string>): boolean {
  const words = wordsOf(keyword);
  return words.some((_, start) =>
    words.slice(start, start + MAX_WORDS_IN_NAME).some((_, last, run) => names.has(run.slice(0, last + 1).join(' '))),
  );
}

const namePartsOf = (names: string[]) => names.flatMap(wordsOf).filter((word) => word.length >= MIN_NAME_PART);

const namesOf = (place: Place | null | undefined): string[] =>
  place ? [...Object.values(place), ...otherNamesOf(place)].filter((name) => name !== null) : [];

const placeNamesIn = (paths: string[]) =>
  paths.flatMap((path) => (PLACES_ROOT.test(path) ? path.split('/').slice(1) : []));

/** The tags that are people: those that faces have, wherever they are filed, and the last level under People. */
function personTags(db: Db, allTags: string[]): Set<string> {
  const parents = new Set(allTags.map(parentOf));
  const filed = allTags.filter((path) => PEOPLE_ROOT.test(path) && parentOf(path) && !parents.has(path));
  return new Set([...filed, ...db.values<string>('SELECT path FROM tags WHERE id IN (SELECT tag_id FROM people)')]);
}

/** Those of the towns, regions and countries where any photo was taken. */
function visitedPlaces(db: Db): string[] {
  unlessDiskFull(() => refreshPlaces(db));
  const places = db.all<Place>(
    'SELECT city, region, country FROM places WHERE id IN (SELECT place_id FROM photo_places)',
  );
  return places.flatMap(namesOf);
}

type Marked = Pick<PhotoDetails, 'id' | 'rating' | 'tags' | 'gps' | 'place'>;

/** As Tessera and the file have them. Whoever has removed a position wants least of all that a keyword tells it. */
function ownPlaceNames(db: Db, { id, gps, place }: Marked): string[] {
  const [{ metadata: inFile }] = fileMetadataOf(db, [id]);
  const named = [gps, inFile.gps].flatMap((position) => (position && namePosition(position)) ?? []);
  return [
    ...[place, inFile.placeInFile, ...named.map(({ place }) => place)].flatMap(namesOf),
    ...named.flatMap(({ localities }) => localities),
  ];
}

export function peopleAmongTags(db: Db) {
  const allTags = db.values<string>('SELECT path FROM tags');
  const persons = personTags(db, allTags);
  const names = [...persons].map(lastNameOf);
  // On a photo that she is not in, “Rose” is a flower, but “Rose’s garden” is hers.
  const knownPeople = phrasesOf([...names, ...namePartsOf(names).map((part) => `${part}’s`)]);
  return {
    allTags,
    persons,
    namesPerson: (path: string) => liesUnder(PEOPLE_ROOT, path) || mentions(path, knownPeople),
  };
}

export function discloser(db: Db, asked: Pick<ExportOptions, 'place' | 'people'>): (photo: Marked) => Disclosed {
  const { allTags, persons, namesPerson } = peopleAmongTags(db);
  let knownPlaces: Set<string> | undefined;
  function isKnownPlace(name: string): boolean {
    knownPlaces ??= phrasesOf([...placeNamesIn(allTags), ...visitedPlaces(db)]);
    return knownPlaces.has(phraseOf(name));
  }

  return (photo) => {
    const { rating, tags, gps, place } = photo;
    const paths = tags.map(({ path }) => path);
    const people = [...new Set(paths.filter((path) => persons.has(path)).map(flatForm))];
    const nameParts = new Set(namePartsOf(people));
    const ownPlaces = phrasesOf([...placeNamesIn(paths), ...(paths.length > 0 ? ownPlaceNames(db, photo) : [])]);
    const tellsPerson = (path: string) => namesPerson(path) || mentions(path, nameParts);
    const tellsPlace = (path: string) =>
      liesUnder(PLACES_ROOT, path) ||
      POSITION_TAG.test(path) ||
      mentions(path, ownPlaces) ||
      path.split('/').some(isKnownPlace);
    return {
      rating,
      keywords: paths.filter((path) => (asked.people || !tellsPerson(path)) && (asked.place || !tellsPlace(path))),
      people: asked.people ? people : [],
      gps: asked.place ? gps : null,
      place: asked.place ? place : null,
    };
  };
}
