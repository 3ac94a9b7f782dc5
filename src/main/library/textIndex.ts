// The index behind the search box, and the facets that are kept with it.
import { basename } from 'node:path';
import type { FileType } from '../../shared/fileTypes.ts';
import { isScreenshot } from '../../shared/screenshots.ts';
import { tokensOf } from '../../shared/tokens.ts';
import { type Db, EACH, selectRows } from './db.ts';
import { PLACE_NAMES, refreshPlaces } from './places.ts';
import { type Located, lastNameOf } from './subpaths.ts';

/** No fewer than indexing writes at once, and few enough that a call does not wait long. */
const PHOTOS_PER_STEP = 500;
/** Bounds the memory that indexing a whole library takes. */
const PHOTOS_PER_LONG_STEP = 10_000;

/** Cameras pad their counters, and people do not: `DSC01273` is photo 1273. */
function unpaddedNumbers(tokens: string[]): string[] {
  return tokens.flatMap((token) => /^0+([1-9]\d*)$/.exec(token)?.[1] ?? []);
}

/** Signs such as `%` and `#`, spelt so that the tokenizer keeps them. */
function signsOf(text: string): string[] {
  return [...new Set(text.match(/[\p{P}\p{S}]/gu))].map((sign) => `¤${sign.codePointAt(0)}`);
}

/** Each term must begin a token. Only tokens and spelt signs reach FTS5, so nothing typed is taken as its syntax. */
export function toMatchExpression(text: string): string {
  const phrases = text.split(/\s+/).flatMap((term) => {
    const tokens = tokensOf(term);
    return tokens.length > 0 ? [`"${tokens.join(' ')}"*`] : signsOf(term).map((sign) => `"${sign}"`);
  });
  return phrases.join(' ') || '""';
}

/** Finds these words whole, and one after the other. */
export const toWholeWords = (text: string): string => `"${tokensOf(text).join(' ')}"`;

interface StalePhoto extends Located {
  id: number;
  others: string;
  type: FileType;
  width: number;
  height: number;
  camera: string | null;
  lens: string | null;
  label: string | null;
  hasPlace: number;
}

function facetsOf(photo: StalePhoto) {
  const { id, type, width, height, camera, lens, label, hasPlace } = photo;
  const name = `${lastNameOf(photo.subpath) || basename(photo.root)} ${photo.name}`;
  return [id, camera, lens, hasPlace, Number(isScreenshot({ name, type, width, height, camera })), label];
}

function wordsOf({ id, root, subpath, name, others }: StalePhoto) {
  const text = `${basename(root)} ${subpath} ${name} ${others}`;
  const tokens = tokensOf(text);
  return [id, [...tokens, ...unpaddedNumbers(tokens), ...signsOf(text)].join(' ')];
}

/** Indexes some of the photos whose text or metadata has changed, as triggers have noted them. False if there were none. */
export function refreshSomeTexts(db: Db, limit = PHOTOS_PER_STEP): boolean {
  if (!db.value('SELECT 1 FROM stale_texts')) return false;
  db.write([], () => {
    const ids = db.values<number>('SELECT DISTINCT photo_id FROM stale_texts LIMIT ?', limit);
    refreshPlaces(db, ids);
    // For a LEFT JOIN, SQLite would work out the metadata of the whole library.
    const stale = db.all<StalePhoto>(
      `SELECT photos.id, coalesce(folders.path, '') AS root, subpath, name, type, width, height, camera, lens,
         label, photos.id IN (SELECT photo_id FROM photo_places) AS hasPlace,
         concat_ws(' ', title, caption, creator, camera, lens, ${PLACE_NAMES},
           (SELECT group_concat(path, ' ') FROM photo_tags JOIN tags ON tags.id = tag_id WHERE photo_tags.photo_id = photos.id)) AS others
       FROM photos CROSS JOIN photo_metadata ON photo_metadata.photo_id = photos.id LEFT JOIN folders ON folders.id = folder_id
       WHERE photos.id IN ${EACH}`,
      JSON.stringify(ids),
    );
    // One statement each: FTS5 writes out what it has gathered whenever another statement begins a journal.
    db.run(`REPLACE INTO photo_facets ${selectRows(6)}`, JSON.stringify(stale.map(facetsOf)));
    db.run(`REPLACE INTO text_index (rowid, tokens) ${selectRows(2)}`, JSON.stringify(stale.map(wordsOf)));
    db.run(`DELETE FROM stale_texts WHERE photo_id IN ${EACH}`, JSON.stringify(ids));
  });
  return true;
}

export function refreshTextIndex(db: Db): void {
  while (refreshSomeTexts(db, PHOTOS_PER_LONG_STEP));
}
