// People name things by path and by name, and the contract names them by id.

import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import type { Filter } from '../../../shared/contract/browse.ts';
import type { Client } from '../../../shared/contract/index.ts';
import type { Tag } from '../../../shared/contract/organise.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { foldCase, tagKey } from '../../../shared/tagPaths.ts';
import { keyOf } from '../../../shared/tokens.ts';
import { flatten } from '../../../shared/trees.ts';

export async function findPhotos(engine: Client, paths: string[]): Promise<number[]> {
  const found = await engine.call('photos.find', { paths });
  const ids = found.map((id, index) => {
    if (id !== null) return id;
    throw new TesseraError(
      'not-found',
      `${paths[index]} is not a photo of the library. "tessera index FOLDER" adds photos.`,
    );
  });
  return [...new Set(ids)];
}

export async function pathsOf(engine: Client, ids: number[]): Promise<Map<number, string>> {
  return new Map(await engine.call('photos.paths', { ids }));
}

/** The watched folder that holds a path, and the subpath within it. */
export async function findFolder(engine: Client, path: string) {
  const folders = await engine.call('folders.list', {});
  for (const spelling of [path, await realpath(path).catch(() => path)]) {
    for (const folder of folders) {
      const inside = relative(folder.path, spelling);
      const names = inside.split(sep);
      if (names[0] !== '..' && !isAbsolute(inside)) return { folder, subpath: names.join('/') };
    }
  }
  throw new TesseraError('not-found', `${path} is not in a folder of the library. See "tessera folder list".`);
}

/** The item of that name, or else the one whose name differs only by case. */
export function named<Item>(items: Item[], name: string, nameOf: (item: Item) => string): Item | undefined {
  const wanted = name.trim().normalize();
  const nameIs = (text: string, fold: (text: string) => string) => (item: Item) =>
    fold(nameOf(item).normalize()) === fold(text);
  return items.find(nameIs(wanted, String)) ?? items.find(nameIs(wanted, foldCase));
}

function missing(kind: string, name: string, command: string): never {
  throw new TesseraError('not-found', `There is no ${kind} "${name}". See "tessera ${command} list".`);
}

export async function allTags(engine: Client): Promise<Tag[]> {
  return flatten(await engine.call('tags.list', {}));
}

export async function findTag(engine: Client, path: string): Promise<Tag> {
  const key = tagKey(path);
  return (await allTags(engine)).find((tag) => tagKey(tag.path) === key) ?? missing('tag', path, 'tag');
}

export const findAlbum = async (engine: Client, name: string) =>
  named(await engine.call('albums.list', {}), name, (album) => album.name) ?? missing('album', name, 'album');

export const findSavedSearch = async (engine: Client, name: string) =>
  named(await engine.call('searches.list', {}), name, (saved) => saved.name) ?? missing('saved search', name, 'saved');

export const findSmartAlbum = async (engine: Client, name: string) =>
  named(await engine.call('smartAlbums.list', {}), name, (album) => album.name) ??
  missing('smart album', name, 'smart-album');

/** The camera or lens of that name, or else all whose names have these words. Where none has, it finds no photo. */
export async function findEquipment(engine: Client, kind: 'cameras' | 'lenses', typed: string): Promise<string[]> {
  const names = (await engine.call('filters.choices', {}))[kind].map(({ name }) => name);
  const wanted = foldCase(typed);
  const same = names.filter((name) => foldCase(name) === wanted);
  const containing = names.filter((name) => wanted.split(/\s+/).every((word) => foldCase(name).includes(word)));
  return [same, containing].find(({ length }) => length > 0) ?? [typed];
}

/** A name is a country's before it is a city's, and a city's before it is a region's. */
export async function findPlace(engine: Client, typed: string): Promise<Filter['place']> {
  const wanted = typed.split(',').map(keyOf);
  const places = await engine.call('places.list', {});
  const levels = ['country', 'city', 'region'] as const;
  for (const level of levels) {
    for (const place of places) {
      const others = { ...place.otherNames, region: [] };
      const isCalled = (key: string, which: typeof level) =>
        [place[which] ?? [], others[which]].flat().map(keyOf).includes(key);
      const [own, ...around] = wanted;
      const outer = around.map((key) => (['country', 'region'] as const).find((which) => isCalled(key, which)));
      if (isCalled(own, level) && outer.every((which) => which !== undefined))
        return Object.fromEntries([level, ...outer].map((which) => [which, place[which]]));
    }
  }
  throw new TesseraError('not-found', `No photo was taken in a place named "${typed}".`);
}
