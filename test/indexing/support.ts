import { readFileSync, renameSync } from 'node:fs';
import sharp, { type Sharp } from 'sharp';
import type { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

type Library = ReturnType<typeof temporaryLibrary>;

export const EDITS = {
  brightened: (image: Sharp) => image.modulate({ brightness: 1.2 }),
  turned: (image: Sharp) => image.rotate(90),
  trimmed: (image: Sharp) => image.extract({ left: 20, top: 10, width: 200, height: 140 }),
  reduced: (image: Sharp) => image.resize(160),
};

/** The edit keeps the capture time, as editors do. */
export const editOf = (path: string, edit: (image: Sharp) => Sharp = EDITS.brightened) =>
  edit(sharp(readFileSync(path)))
    .keepExif()
    .jpeg()
    .toBuffer();

/** As most programs save: a new file takes the old one's name. */
export const replaceFile = (path: string, bytes: Uint8Array) => renameSync(writeFile(`${path}.tmp`, bytes), path);

/** Each photo's tags after a scan, by its path from the folder of photos. */
export async function tagsAfterScan(library: Library) {
  await library.index();
  const photos = Object.entries(await library.list());
  return Object.fromEntries(photos.map(([name, { tags }]) => [name, tags.map(({ path }) => path).join()]));
}

export const missingTags = async (library: Library) =>
  (await library.call('missing.list', {})).map(({ name, tags }) => `${name}: ${tags}`).sort();

export const tag = async (library: Library, name: string, tag: string) =>
  library.call('tags.add', { ids: [await library.id(name)], tag });
