// The folders, order and covers of albums in the JSON export. Which albums a photo is in is a field of the photo.
import { namesTo } from '../../../shared/albumFolders.ts';
import { BY_HAND } from '../../../shared/albumOrder.ts';
import { ensureAlbumFolder, listAlbumFolders, moveAlbum } from '../../library/albumFolders.ts';
import { addToAlbum, lastPosition, setCover } from '../../library/albums.ts';
import type { Db } from '../../library/db.ts';
import { orderOf } from '../../library/listing.ts';
import type { UserData } from './jsonFormat.ts';

const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

export function collectAlbums(db: Db, exportedIds: number[]): Pick<UserData, 'albums' | 'albumFolders'> {
  const folders = listAlbumFolders(db);
  const exported = new Set(exportedIds);
  const photosWhere = (condition: string, albumId: number) =>
    db
      .values<number>(
        `SELECT photo_id FROM album_photos AS members CROSS JOIN photos ON photos.id = photo_id
         WHERE album_id = @albumId AND ${condition} ORDER BY ${orderOf(BY_HAND)}`,
        { albumId },
      )
      .filter((id) => exported.has(id));
  const albums = db.all<{ id: number; name: string; folderId: number | null }>(
    'SELECT id, name, folder_id AS folderId FROM albums ORDER BY name',
  );
  return {
    albumFolders: unlessEmpty(folders.map(({ id }) => namesTo(folders, id))),
    albums: albums.map(({ id, name, folderId }) => ({
      id,
      name,
      folder: unlessEmpty(namesTo(folders, folderId)),
      order: unlessEmpty(photosWhere('position IS NOT NULL', id)),
      cover: unlessEmpty(photosWhere('is_cover', id)),
    })),
  };
}

/**
 * A folder, order or cover that the library's album already has stays, and photos that are new to an order follow it.
 * The maps give the library's id for each of the export's.
 */
export function mergeAlbums(
  db: Db,
  data: UserData,
  albumIds: Map<number, number>,
  photoIds: Map<number, number>,
): void {
  const translated = (ids: number[] = []) => ids.flatMap((id) => photoIds.get(id) ?? []);
  for (const names of data.albumFolders ?? []) ensureAlbumFolder(db, names);
  for (const album of data.albums) {
    const id = albumIds.get(album.id) as number;
    if (album.folder && db.value('SELECT folder_id IS NULL FROM albums WHERE id = ?', id))
      moveAlbum(db, id, ensureAlbumFolder(db, album.folder));

    const last = lastPosition(db, id) ?? 0;
    for (const [index, photoId] of translated(album.order).entries()) {
      db.run(
        `INSERT INTO album_photos (photo_id, album_id, position) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET position = excluded.position WHERE position IS NULL`,
        photoId,
        id,
        last + 1 + index,
      );
    }

    if (!album.cover || db.value('SELECT 1 FROM album_photos WHERE album_id = ? AND is_cover', id)) continue;
    addToAlbum(db, id, translated(album.cover));
    setCover(db, id, translated(album.cover));
  }
}
