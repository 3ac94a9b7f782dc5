import { isDeepStrictEqual } from 'node:util';
import type { ImportConflict } from '../../../shared/contract/backups.ts';
import type { StoredFilter } from '../../../shared/contract/browse.ts';
import { completeOptions } from '../../../shared/exporting.ts';
import { withTagsReplaced } from '../../../shared/filterParts.ts';
import { freeSearchName, withoutNumber } from '../../../shared/searchNames.ts';
import type { Db } from '../../library/db.ts';
import { listExportPresets, replaceExportPreset } from '../../library/exportPresets.ts';
import { rootsAround } from '../../library/folders.ts';
import type { PhotoIdentity } from '../../library/lineage.ts';
import { pathOfPhoto } from '../../library/listing.ts';
import { setMark, VALUE_MARKS, type ValueMark } from '../../library/marks.ts';
import { saveOutsidePicture } from '../../library/outside.ts';
import { listSearches, saveSearch } from '../../library/searches.ts';
import { timeRatedInSidecar } from '../../library/sidecarStates.ts';
import { listSmartAlbums, saveSmartAlbum } from '../../library/smartAlbums.ts';
import { childOf } from '../../library/subpaths.ts';
import { importAlbum } from '../../library/tables/sharedMarks.ts';
import { importTag } from '../../library/tags.ts';
import { saveAbsentPhoto } from './absentPhotos.ts';
import { mergeAlbums } from './jsonAlbums.ts';
import { jsonFieldsOf, tagFieldsOf } from './jsonFields.ts';
import type { ExportedPhoto, UserData } from './jsonFormat.ts';
import { mergeTakeouts, replayTakeoutEdits } from './jsonTakeouts.ts';

function mergeValue(db: Db, id: number, mark: ValueMark, photo: ExportedPhoto): ImportConflict | undefined {
  if (photo[mark] === undefined) return undefined;
  const theirs = { value: Number(photo[mark]), at: photo.changedAt?.[mark] ?? null };
  const [ours] = db.all<typeof theirs>(`SELECT ${mark} AS value, ${mark}_at AS at FROM photos WHERE id = ?`, id);
  if (mark === 'rating' && ours.at === 0 && ours.value !== 0) ours.at = timeRatedInSidecar(db, id, ours.value);
  // A value that nobody has changed came from the file, which still holds it.
  const isUnedited = ours.at === 0 && (theirs.at !== 0 || ours.value === 0);
  const isNewer = ours.at !== null && theirs.at !== null && theirs.at > ours.at;
  if (isUnedited || isNewer) setMark(db, mark, [id], theirs.value, theirs.at);
  if (isUnedited || ours.value === theirs.value) return undefined;
  const shown = (value: number) => (mark === 'rating' ? value : Boolean(value));
  return {
    path: pathOfPhoto(db, id),
    mark,
    library: shown(ours.value),
    file: shown(theirs.value),
    kept: isNewer ? 'file' : 'library',
  };
}

interface Translation {
  photos: Map<number, number>;
  tags: Map<number, number | undefined>;
  albums: Map<number, number>;
}

/** No folder, tag or album has it. A smart album that lost one of those would hold photos that were never meant. */
const NO_SUCH_ID = Number.MAX_SAFE_INTEGER;

/** A folder, tag or album that this library lacks gets the id `lacking`, or else no longer narrows. */
function translateFilter(
  db: Db,
  data: UserData,
  stored: StoredFilter,
  ids: Translation,
  lacking?: number,
): StoredFilter {
  const { folder, albumId } = stored;
  const folderPath = data.folders.find(({ id }) => id === folder?.id)?.path;
  const [around] = folderPath ? rootsAround(db, folderPath) : [];
  const folderId = around?.root.id ?? lacking;
  const located = {
    ...stored,
    folder: folder && folderId ? { id: folderId, subpath: childOf(around?.subpath ?? '', folder.subpath) } : undefined,
    albumId: albumId && (ids.albums.get(albumId) ?? lacking),
  };
  return withTagsReplaced(located, (id) => ids.tags.get(id) ?? lacking);
}

/** Returns nothing for a search with an example that this library lacks. */
function translateSearch(db: Db, data: UserData, saved: UserData['searches'][number], ids: Translation) {
  let hasAllExamples = true;
  const search = JSON.parse(JSON.stringify(saved.search), (key, value) => {
    if (key !== 'photoId') return value;
    hasAllExamples &&= ids.photos.has(value);
    return ids.photos.get(value);
  });
  return hasAllExamples
    ? { name: saved.name, search, filter: translateFilter(db, data, saved.filter, ids) }
    : undefined;
}

/** Adds saved searches, smart albums or presets. One whose name is taken gets a number, and is still known by a second import. */
function addNamed<Item extends { name: string }>(
  items: Item[],
  list: () => Item[],
  save: (item: Item) => unknown,
): void {
  const meaningOf = (item: Item) => ({ ...item, id: undefined, name: withoutNumber(item.name) });
  const existing = list().map(meaningOf);
  for (const item of items) {
    if (!existing.some((other) => isDeepStrictEqual(other, meaningOf(item))))
      save({ ...item, name: freeSearchName(item.name, list()) });
  }
}

/** The library's photo for each of the export's that it has, and what is known of each other one. */
export interface ExportMatch {
  found: Map<ExportedPhoto, number>;
  absent: Map<ExportedPhoto, PhotoIdentity>;
}

/** Adds to what the library has. The marks of absent photos wait under Missing. A second import changes nothing more. */
export function mergeUserData(db: Db, data: UserData, { found, absent }: ExportMatch) {
  const shown = new Set(db.values<number>('SELECT id FROM visible_photos'));
  replayTakeoutEdits(db, data, new Map([...found].map(([photo, id]) => [photo.id, id])));
  const ids: Translation = {
    photos: new Map([...found].flatMap(([photo, id]) => (shown.has(id) ? [[photo.id, id]] : []))),
    // Oldest first, since the first spelling is kept.
    tags: new Map(data.tags.toSorted((a, b) => a.id - b.id).map(({ id, path }) => [id, importTag(db, path)])),
    albums: new Map(data.albums.map(({ id, name }) => [id, importAlbum(db, name)])),
  };

  const waiting = [...absent].map(([photo, evidence]) => [photo, saveAbsentPhoto(db, evidence, photo)] as const);
  const photos = [...found, ...waiting];
  const photoIds = new Map(photos.map(([photo, id]) => [photo.id, id]));
  mergeAlbums(db, data, ids.albums, photoIds);
  mergeTakeouts(db, data, ids.albums, photoIds);
  const parents = { tags: ids.tags, albums: ids.albums };
  for (const field of tagFieldsOf(db, parents)) {
    for (const tag of data.tags) {
      const id = ids.tags.get(tag.id);
      if (id) field.merge(db, [[id, tag[field.name]]]);
    }
  }
  const conflicts = photos.flatMap(([photo, id]) =>
    VALUE_MARKS.flatMap((mark) => mergeValue(db, id, mark, photo) ?? []),
  );
  for (const field of jsonFieldsOf(db, parents))
    field.merge(
      db,
      photos.map(([photo, id]) => [id, photo[field.name]]),
      (id, conflict) => conflicts.push({ path: pathOfPhoto(db, id), ...conflict }),
    );

  for (const picture of data.outsidePictures)
    saveOutsidePicture(db, { ...picture, thumbnail: Buffer.from(picture.thumbnail, 'base64') });
  const searches = data.searches.flatMap((saved) => translateSearch(db, data, saved, ids) ?? []);
  addNamed(
    searches,
    () => listSearches(db),
    (search) => saveSearch(db, search),
  );
  const smartAlbums = data.smartAlbums.map(({ name, filter }) => ({
    name,
    filter: translateFilter(db, data, filter, ids, NO_SUCH_ID),
  }));
  addNamed(
    smartAlbums,
    () => listSmartAlbums(db),
    (album) => saveSmartAlbum(db, album),
  );
  addNamed(
    data.exportPresets.map(({ name, options }) => ({ name, options: completeOptions(options) })),
    () => listExportPresets(db),
    (preset) => replaceExportPreset(db, preset.name, preset),
  );
  return { matched: ids.photos.size, unmatched: data.photos.length - ids.photos.size, conflicts };
}
