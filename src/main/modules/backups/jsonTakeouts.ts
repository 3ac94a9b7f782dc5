// What has been taken in of Google Takeouts, in the JSON export. Without it, a new library would bring back the albums
// that the user deleted or renamed, and the photos that they took out.
import { moveAlbum } from '../../library/albumFolders.ts';
import { deleteAlbum, findAlbum, removeFromAlbum, renameAlbum } from '../../library/albums.ts';
import { type Db, EACH } from '../../library/db.ts';
import { FOLDER_OF_TAKEOUT_ALBUMS, TAKEN_OUT } from '../../library/takeoutAlbums.ts';
import type { UserData } from './jsonFormat.ts';

/** Stands for an album that was deleted before this library knew it. */
const NO_ALBUM = -1;

export function collectTakeouts(db: Db, exportedIds: number[]): UserData['takeoutAlbums'] {
  const exported = new Set(exportedIds);
  const rows = db.all<{ record: string; album: number | null }>(
    'SELECT key AS record, albums.id AS album FROM takeout_albums LEFT JOIN albums ON albums.id = album_id',
  );
  const among = (sql: string, album: number | null) => db.values<number>(sql, album).filter((id) => exported.has(id));
  const takeouts = rows.map(({ record, album }) => ({
    record,
    album,
    photos: among('SELECT photo_id FROM takeout_photos WHERE album_id = ?', album),
    takenOut: among(`${TAKEN_OUT} AND album_id = ?`, album),
  }));
  return takeouts.length > 0 ? takeouts : undefined;
}

/** The album that this library made of the record, if the user has done nothing to it here. */
function untouchedAlbumOf(db: Db, record: string): number | undefined {
  return db.value(
    `SELECT albums.id FROM takeout_albums CROSS JOIN albums ON albums.id = album_id
       CROSS JOIN album_folders ON album_folders.id = folder_id
     WHERE key = ? AND album_folders.name = ? AND json_valid(key)
       AND (albums.name = key ->> 'title' OR instr(albums.name, (key ->> 'title') || ' (') = 1)
       AND NOT EXISTS (${TAKEN_OUT} AND album_id = albums.id)
       AND NOT EXISTS (SELECT 1 FROM album_photos AS member WHERE album_id = albums.id AND (is_cover OR position NOT NULL
         OR NOT EXISTS (SELECT 1 FROM takeout_photos WHERE photo_id = member.photo_id AND album_id = albums.id)))`,
    record,
    FOLDER_OF_TAKEOUT_ALBUMS,
  );
}

/** Does to the albums that indexing has just made what the user did to them before. It precedes the other albums. */
export function replayTakeoutEdits(db: Db, data: UserData, photoIds: Map<number, number>): void {
  for (const { record, album, takenOut } of data.takeoutAlbums ?? []) {
    const id = untouchedAlbumOf(db, record);
    if (!id) continue;
    const theirs = data.albums.find((each) => each.id === album);
    if (!theirs) deleteAlbum(db, id);
    else if ((findAlbum(db, theirs.name) ?? id) === id) {
      renameAlbum(db, id, theirs.name);
      // It then gets the export's folder.
      moveAlbum(db, id, null);
      removeFromAlbum(db, id, translated(takenOut, photoIds));
    }
  }
}

const translated = (ids: number[], photoIds: Map<number, number>) => ids.flatMap((id) => photoIds.get(id) ?? []);

/** For a Takeout that has yet to be indexed here. */
export function mergeTakeouts(db: Db, data: UserData, albumIds: Map<number, number>, photoIds: Map<number, number>) {
  for (const { record, album, photos } of data.takeoutAlbums ?? []) {
    const id = albumIds.get(album ?? NO_ALBUM) ?? NO_ALBUM;
    db.run('INSERT OR IGNORE INTO takeout_albums VALUES (?, ?)', record, id);
    db.run(
      `INSERT OR IGNORE INTO takeout_photos SELECT value, ? FROM ${EACH}`,
      id,
      JSON.stringify(translated(photos, photoIds)),
    );
  }
}
