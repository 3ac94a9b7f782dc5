/** The folder of albums that a Google Takeout's go into. */
export const FOLDER_OF_TAKEOUT_ALBUMS = 'Google Photos';

/** SQL for the photos that a Takeout put into an album, and that are no longer in it. It ends in a condition. */
export const TAKEN_OUT = `SELECT photo_id FROM takeout_photos AS taken WHERE album_id IN (SELECT id FROM albums)
  AND NOT EXISTS (SELECT 1 FROM album_photos WHERE photo_id = taken.photo_id AND album_id = taken.album_id)`;
