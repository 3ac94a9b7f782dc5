// Pictures from outside the library that have served as examples.
import type { Db } from './db.ts';

export interface OutsidePicture {
  hash: string;
  name: string;
  width: number;
  height: number;
  thumbnail: Uint8Array;
}

export function saveOutsidePicture(db: Db, picture: OutsidePicture): void {
  db.run('REPLACE INTO outside_pictures VALUES (@hash, @name, @width, @height, @usedAt, @thumbnail)', {
    ...picture,
    usedAt: Date.now(),
  });
}

export function getOutsidePicture(db: Db, hash: string): OutsidePicture | undefined {
  return db.get('SELECT hash, name, width, height, thumbnail FROM outside_pictures WHERE hash = ?', hash);
}

/** SQL about a row of `outside_pictures`: a saved search or a tag has it as an example. */
export const IS_OUTSIDE_EXAMPLE = `(EXISTS (SELECT 1 FROM searches WHERE instr(search, hash))
  OR EXISTS (SELECT 1 FROM tag_examples WHERE instr(example, hash)))`;

/** Keeps the examples, and those that the window's remembered view names. */
export function forgetOutsidePictures(db: Db, unusedSince: number): void {
  db.run(
    `DELETE FROM outside_pictures WHERE used_at < ? AND NOT ${IS_OUTSIDE_EXAMPLE}
       AND NOT EXISTS (SELECT 1 FROM settings WHERE instr(value, hash))`,
    unusedSince,
  );
}
