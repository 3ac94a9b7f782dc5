// Where photos were taken. Call `refreshPlaces` before reading `photo_places` or `places`.
import { batchesOf } from '../../shared/batches.ts';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { type Place, type PlaceInFile, type Position, placeLabel } from '../../shared/places.ts';
import { type Db, EACH } from './db.ts';
import { completePlace, namePosition } from './gazetteer/index.ts';
import { otherNamesOf } from './gazetteer/townNames.ts';

/** Bounds the memory that naming a whole library takes. */
const PHOTOS_PER_STEP = 5000;

function cached<Key, Value>(make: (key: Key) => Value, nameOf: (key: Key) => string): (key: Key) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const name = nameOf(key);
    if (!known.has(name)) known.set(name, make(key));
    return known.get(name) as Value;
  };
}

const keyOf = ({ city, region, country }: Place) => `${city}\n${region}\n${country}`;

function storePlace(db: Db, { city, region, country }: Place): number {
  return (
    db.value('SELECT id FROM places WHERE city IS ? AND region IS ? AND country IS ?', city, region, country) ??
    db.insert('INSERT INTO places VALUES (NULL, ?, ?, ?)', city, region, country)
  );
}

/** The position decides, so that Roma and Rome are one place. Outside the towns, the file knows the village better. */
function decide(position: Position | null, inFile: PlaceInFile | null, complete: typeof completePlace) {
  const named = position ? namePosition(position) : undefined;
  const stated = inFile && (inFile.city ?? inFile.region ?? inFile.country) ? inFile : undefined;
  const village = named?.isInCity ? null : inFile?.city;
  const place = named ? (village ? { ...named.place, city: village } : named.place) : stated && complete(stated);
  const others = [named?.place.city, ...(named?.localities ?? []), ...(place ? otherNamesOf(place) : [])];
  return { place, otherNames: others.filter((name) => name && name !== place?.city).join(' ') };
}

/** Of those photos that have a position or names in their file. */
function namePhotos(db: Db, photoIds: number[]) {
  const complete = cached(completePlace, keyOf);
  const rows = db.all<{ id: number; facts: string; isCorrected: number }>(
    `SELECT photo_id AS id, json_extract(fields, '$.gps', '$.placeInFile') AS facts,
       EXISTS (SELECT 1 FROM corrections WHERE corrections.photo_id = photo_metadata.photo_id AND field = 'gps') AS isCorrected
     FROM photo_metadata WHERE photo_id IN ${EACH}`,
    JSON.stringify(photoIds),
  );
  return rows.flatMap(({ id, facts, isCorrected }) => {
    const [position, stated]: [Position | null, PlaceInFile | null] = JSON.parse(facts);
    // The file's names are those of the position that the user has replaced or removed.
    const inFile = isCorrected ? null : stated;
    if (!position && !inFile) return [];
    const { place = null, otherNames } = decide(position, inFile, complete);
    return { id, position, place, placeInFile: inFile && placeLabel(inFile), otherNames };
  });
}

/** Names the photos whose metadata has changed, as triggers have noted them: all, or those among `photoIds`. */
export function refreshPlaces(db: Db, photoIds?: number[]): void {
  const noted = photoIds ? `stale_places WHERE photo_id IN ${EACH}` : 'stale_places';
  const params = photoIds ? [JSON.stringify(photoIds)] : [];
  if (!db.value(`SELECT 1 FROM ${noted}`, ...params)) return;
  db.write([], () => {
    const idOf = cached((place: Place) => storePlace(db, place), keyOf);
    const stale = db.values<number>(`SELECT DISTINCT photo_id FROM ${noted} ORDER BY 1`, ...params);
    for (const ids of batchesOf(stale, PHOTOS_PER_STEP)) {
      db.run(`DELETE FROM photo_places WHERE photo_id IN ${EACH}`, JSON.stringify(ids));
      for (const { id, position, place, placeInFile, otherNames } of namePhotos(db, ids)) {
        const values = [place && idOf(place), position?.lat ?? null, position?.lon ?? null, placeInFile, otherNames];
        db.run('INSERT INTO photo_places VALUES (?, ?, ?, ?, ?, ?)', id, ...values);
      }
    }
    db.run(`DELETE FROM ${noted}`, ...params);
  });
}

type PhotoPlace = Pick<PhotoDetails, 'place' | 'placeInFile'>;
const NOWHERE: PhotoPlace = { place: null, placeInFile: null };

/** Writes nothing, so that one photo's details neither wait for the naming of all nor fail on a full disk. */
export function placesOf(db: Db, photoIds: number[]): (photoId: number) => PhotoPlace {
  const ids = JSON.stringify(photoIds);
  const stale = db.values<number>(`SELECT DISTINCT photo_id FROM stale_places WHERE photo_id IN ${EACH}`, ids);
  const rows = db.all<Place & { id: number; placeInFile: string | null }>(
    `SELECT photo_id AS id, in_file AS placeInFile, city, region, country
     FROM photo_places LEFT JOIN places ON places.id = place_id WHERE photo_id IN ${EACH}`,
    ids,
  );
  const places = new Map<number, PhotoPlace>(
    rows.map(({ id, placeInFile, city, region, country }) => [
      id,
      { place: city || region || country ? { city, region, country } : null, placeInFile },
    ]),
  );
  for (const id of stale) places.delete(id);
  for (const { id, place, placeInFile } of namePhotos(db, stale)) places.set(id, { place, placeInFile });
  return (photoId) => places.get(photoId) ?? NOWHERE;
}

/** SQL about a row named `photos`: all the names of its place. */
export const PLACE_NAMES = `(SELECT concat_ws(' ', city, region, country, in_file, other_names)
  FROM photo_places LEFT JOIN places ON places.id = place_id WHERE photo_places.photo_id = photos.id)`;

/** Selects the photos of a place, whose names are its parameters. A name that is null must be missing; one left out may be any. */
export function selectInPlace(place: Partial<Place>): string {
  const named = (['city', 'region', 'country'] as const).filter((name) => place[name] !== undefined);
  return `SELECT photo_id FROM places CROSS JOIN photo_places ON place_id = places.id
    WHERE ${['1', ...named.map((name) => `${name} IS @${name}`)].join(' AND ')}`;
}

/** Selects the photos of an area, whose sides are its parameters. */
export const SELECT_IN_AREA = `SELECT photo_id FROM photo_places WHERE latitude BETWEEN @south AND @north AND
  iif(@west <= @east, longitude BETWEEN @west AND @east, longitude >= @west OR longitude <= @east)`;
