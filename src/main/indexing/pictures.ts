import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import type { Source } from '../../shared/contract/query.ts';
import { TesseraError } from '../../shared/errors.ts';
import { reasonFor } from '../../shared/reasons.ts';
import { sourcesIn } from '../../shared/sources.ts';
import type { Db } from '../library/db.ts';
import type { LibraryPaths } from '../library/libraryPaths.ts';
import { getPicture } from '../library/listing.ts';
import { getMomentPicture } from '../library/moments.ts';
import { getOutsidePicture, saveOutsidePicture } from '../library/outside.ts';
import { pictureKeyOf, thumbnailPath } from '../media/fileNames.ts';
import type { Pool } from '../workers/pool.ts';
import type { Derived } from './derived.ts';

/** What a search needs to know of an example, or of a result that it checks. */
export interface Picture {
  /** Absent for a picture from outside the library. */
  photoId?: number;
  /** Its picture key. */
  key: string;
  name: string;
  /** Of the upright original. */
  width: number;
  height: number;
  /** The thumbnail's file. A library photo's is missing for a while if someone deletes it. */
  thumbnail: string;
}

interface Setup {
  db: Db;
  libraryPaths: LibraryPaths;
  derived: Derived;
  workers: Pool;
}

export class Pictures {
  readonly #setup: Setup;

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  thumbnailOf(key: string): string {
    const { derived, libraryPaths } = this.#setup;
    const stored = derived.thumbnail(key);
    return libraryPaths.readOnly && !existsSync(stored) ? thumbnailPath(libraryPaths.newThumbnails, key) : stored;
  }

  resolve(source: Source): Picture {
    const { db } = this.#setup;
    if ('photoId' in source) {
      const photo = getPicture(db, source.photoId);
      if (!photo) throw new TesseraError('not-found', 'That photo is no longer in the library.');
      return { ...source, ...photo, thumbnail: this.thumbnailOf(photo.key) };
    }
    const moment = getMomentPicture(db, 'picture_key', source.outsideId);
    if (moment) return { ...moment, thumbnail: this.thumbnailOf(moment.key) };
    const outside = getOutsidePicture(db, source.outsideId);
    if (!outside) throw new TesseraError('not-found', 'That example is no longer kept. Drop or paste it again.');
    const key = pictureKeyOf(outside.hash);
    const thumbnail = this.thumbnailOf(key);
    if (!existsSync(thumbnail)) {
      mkdirSync(dirname(thumbnail), { recursive: true });
      writeFileSync(thumbnail, outside.thumbnail);
    }
    return { key, name: outside.name, width: outside.width, height: outside.height, thumbnail };
  }

  /** For examples that are being saved. A moment goes when its video changes, so it is kept as an outside picture. */
  keepMomentsIn(examples: unknown): void {
    const { db } = this.#setup;
    for (const source of sourcesIn(examples)) {
      const moment = 'outsideId' in source && getMomentPicture(db, 'picture_key', source.outsideId);
      if (!moment || !existsSync(this.thumbnailOf(moment.key))) continue;
      const { key, ...described } = moment;
      saveOutsidePicture(db, { ...described, hash: key, thumbnail: readFileSync(this.thumbnailOf(key)) });
    }
  }

  /** Takes in a file that is not a photo of the library. Only its thumbnail and descriptors are kept. */
  async importFile(path: string, shownAs = path): Promise<Picture> {
    const { db, derived, libraryPaths, workers } = this.#setup;
    const { hash, width, height, descriptors } = await workers
      .run('readPhoto', { path, thumbnailsFolder: libraryPaths.newThumbnails })
      .catch((error) => {
        throw new TesseraError(
          error instanceof TesseraError ? error.code : 'unreadable',
          `${shownAs}: ${reasonFor(error)}`,
        );
      });
    const key = pictureKeyOf(hash);
    const thumbnail = await readFile(this.thumbnailOf(key));
    db.write([], () => {
      saveOutsidePicture(db, { hash, name: basename(shownAs), width, height, thumbnail });
      derived.saveDescriptors(key, descriptors);
    });
    return this.resolve({ outsideId: hash });
  }

  async importBytes(name: string, bytes: Uint8Array): Promise<Picture> {
    const { scratch } = this.#setup.libraryPaths;
    // Some RAW formats are told from TIFF by their names alone.
    const path = join(
      scratch,
      randomUUID() +
        extname(name)
          .replace(/[^.\w]/g, '')
          .slice(0, 8),
    );
    await mkdir(scratch, { recursive: true });
    try {
      await writeFile(path, bytes);
      return await this.importFile(path, name);
    } finally {
      await rm(path, { force: true });
    }
  }
}
