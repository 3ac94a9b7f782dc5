import type { AlbumFolder } from './contract/albums.ts';

/** The folders that lead to this one, from the top, and itself. */
function trailTo(folders: readonly AlbumFolder[], id: number | null | undefined): AlbumFolder[] {
  const folder = folders.find((each) => each.id === id);
  return folder ? [...trailTo(folders, folder.parentId), folder] : [];
}

export const namesTo = (folders: readonly AlbumFolder[], id: number | null): string[] =>
  trailTo(folders, id).map(({ name }) => name);

/** Whether `id` is the folder `outerId`, or lies anywhere below it. */
export const liesIn = (folders: readonly AlbumFolder[], id: number | null | undefined, outerId: number): boolean =>
  trailTo(folders, id).some((folder) => folder.id === outerId);
