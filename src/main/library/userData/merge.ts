import { isDeepStrictEqual } from 'node:util';
import { tagKey, tidyTagPath } from '../../../shared/tagPaths.ts';
import { addToAlbum, createAlbum, findAlbum } from '../albums.ts';
import type { Db } from '../db.ts';
import { rootsAround } from '../folders.ts';
import { keepTogether } from '../keptTogether.ts';
import { findPhoto } from '../listing.ts';
import { setMark } from '../marks.ts';
import { saveOutsidePicture } from '../outside.ts';
import { listSearches, saveSearch } from '../searches.ts';
import { childOf } from '../subpaths.ts';
import { addTag, dismissKeyword, importTag } from '../tags.ts';
import type { UserData } from './format.ts';

type Exported = UserData['photos'][number];

function namesInCommon(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.split(/[/\\]/).reverse());
  const differing = first.findIndex((name, index) => name !== second[index]);
  return differing < 0 ? first.length : differing;
}

/**
 * By content first, so that a library moved to another machine is known; among equal copies, the one whose path
 * ends most alike. A photo edited since the export is then known by its path.
 */
function matchPhotos(db: Db, photos: Exported[]): Map<number, number> {
  const pairs = photos.flatMap((photo) =>
    db
      .all<{ id: number; path: string }>(
        `SELECT photos.id, concat_ws('/', path, nullif(subpath, ''), name) AS path
         FROM visible_photos AS photos JOIN folders ON folders.id = folder_id WHERE hash = ?`,
        photo.hash,
      )
      .map(({ id, path }) => ({ from: photo.id, to: id, likeness: namesInCommon(path, photo.path) })),
  );
  const byPath = photos.map((photo) => ({ from: photo.id, to: photo.deleted ? undefined : findPhoto(db, photo.path) }));

  const ids = new Map<number, number>();
  const taken = new Set<number>();
  for (const { from, to } of [...pairs.sort((a, b) => b.likeness - a.likeness), ...byPath]) {
    if (!to || ids.has(from) || taken.has(to)) continue;
    ids.set(from, to);
    taken.add(to);
  }
  return ids;
}

function mergeMarks(db: Db, id: number, photo: Exported, albumId: (name: string) => number): void {
  if (photo.rating !== undefined) setMark(db, 'rating', [id], photo.rating);
  if (photo.favourite !== undefined) setMark(db, 'favourite', [id], Number(photo.favourite));
  for (const path of photo.removedTags) {
    dismissKeyword(db, [id], path);
    db.run(
      'DELETE FROM photo_tags WHERE photo_id = ? AND imported AND tag_id = (SELECT id FROM tags WHERE key = ?)',
      id,
      tagKey(path),
    );
  }
  for (const path of photo.tags.map(tidyTagPath).filter(Boolean)) addTag(db, [id], path);
  for (const name of photo.albums) addToAlbum(db, albumId(name), [id]);
}

interface Translation {
  photos: Map<number, number>;
  tags: Map<number, number | undefined>;
  albums: Map<number, number>;
}

/** Returns nothing for a search with an example that this library lacks. A folder that it lacks no longer narrows. */
function translateSearch(db: Db, data: UserData, saved: UserData['searches'][number], ids: Translation) {
  let isWhole = true;
  const search = JSON.parse(JSON.stringify(saved.search), (key, value) => {
    if (key !== 'photoId') return value;
    isWhole &&= ids.photos.has(value);
    return ids.photos.get(value);
  });
  const { folder, albumId, tagIds, ...filter } = saved.filter;
  const folderPath = data.folders.find(({ id }) => id === folder?.id)?.path;
  const [around] = folderPath ? rootsAround(db, folderPath) : [];
  const translated = {
    ...filter,
    ...(around && folder && { folder: { id: around.root.id, subpath: childOf(around.subpath, folder.subpath) } }),
    ...(albumId && ids.albums.has(albumId) && { albumId: ids.albums.get(albumId) }),
    ...(tagIds && { tagIds: tagIds.flatMap((id) => ids.tags.get(id) ?? []) }),
  };
  return isWhole ? { name: saved.name, search, filter: translated } : undefined;
}

/** Adds to what the library has. Importing one file twice changes nothing more. */
export function mergeUserData(db: Db, data: UserData): { matched: number; unmatched: number } {
  const albumId = (name: string) => findAlbum(db, name) ?? createAlbum(db, name);
  const ids: Translation = {
    photos: matchPhotos(db, data.photos),
    // Oldest first, since the first spelling is kept.
    tags: new Map(data.tags.toSorted((a, b) => a.id - b.id).map(({ id, path }) => [id, importTag(db, path)])),
    albums: new Map(data.albums.map(({ id, name }) => [id, albumId(name)])),
  };

  const decisions = new Map<number, number[]>();
  for (const photo of data.photos) {
    const id = ids.photos.get(photo.id);
    if (!id) continue;
    mergeMarks(db, id, photo, albumId);
    for (const decision of photo.keptTogether) decisions.set(decision, [...(decisions.get(decision) ?? []), id]);
  }
  for (const photoIds of decisions.values()) keepTogether(db, photoIds);

  for (const picture of data.outsidePictures)
    saveOutsidePicture(db, { ...picture, thumbnail: Buffer.from(picture.thumbnail, 'base64') });
  const existing = listSearches(db).map(({ name, search, filter }) => ({ name, search, filter }));
  for (const saved of data.searches) {
    const translated = translateSearch(db, data, saved, ids);
    if (translated && !existing.some((other) => isDeepStrictEqual(other, translated))) saveSearch(db, translated);
  }
  return { matched: ids.photos.size, unmatched: data.photos.length - ids.photos.size };
}
