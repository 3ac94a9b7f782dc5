import { existsSync } from 'node:fs';
import { TesseraError } from '../../../shared/errors.ts';
import { isFatal, type Stage, type StageSetup, type WorkItem } from '../../indexing/stages/stage.ts';
import { DescriptorTable } from '../../library/descriptors.ts';
import { filesOfPhotos } from '../../library/files.ts';
import { getDetails, replacedOrientation } from '../../library/listing.ts';
import { failedVideos, type Moment, saveMoments, videosWithoutMoments } from '../../library/moments.ts';

/** Raise it when other frames would be chosen. */
const VERSION = 1;

/** Finds each video's moments. The describers then take them from their thumbnails, as they do photos. */
export class MomentsStage implements Stage {
  readonly name = 'moments';
  readonly label = 'Looking through videos';
  readonly #setup: StageSetup;
  /** By the video's picture key, so that a copy or a restored library needs no decoding. */
  readonly #stored: DescriptorTable;
  readonly #underWay = new Set<number>();
  /** Kept, or a video that hangs the decoder would cost every run its minutes. */
  readonly #failed: DescriptorTable;
  /** Those whose content was not the cause of their failure. The next run tries again. */
  readonly #postponedKeys = new Set<string>();
  #waiting = { revision: -1, ids: [] as number[] };

  constructor(setup: StageSetup) {
    this.#setup = setup;
    this.#stored = new DescriptorTable(setup.db, 'moments', VERSION);
    this.#failed = failedVideos(setup.db);
  }

  #waitingIds(): number[] {
    const { db } = this.#setup;
    const revision = db.revision('photos', 'moments');
    if (revision !== this.#waiting.revision) {
      const ids = videosWithoutMoments(db).flatMap(({ id, key, isReadable }) =>
        !this.#postponedKeys.has(key) && (isReadable || this.#storedMoments(key)) ? id : [],
      );
      this.#waiting = { revision, ids };
    }
    return this.#waiting.ids;
  }

  #storedMoments(videoKey: string): Moment[] | undefined {
    const json = this.#stored.get(videoKey);
    const moments: Moment[] | undefined = json && JSON.parse(new TextDecoder().decode(json));
    return moments?.length && moments.every(({ key }) => existsSync(this.#setup.derived.thumbnail(key)))
      ? moments
      : undefined;
  }

  remaining(): number {
    return this.#waitingIds().length;
  }

  isDone(): boolean {
    return this.remaining() === 0;
  }

  reset(): void {
    this.#underWay.clear();
    this.#waiting.revision = -1;
  }

  next(): WorkItem | undefined {
    // Each worker keeps room for a photo that arrives meanwhile.
    if (2 * this.#underWay.size >= this.#setup.pool.capacity) return undefined;
    const id = this.#waitingIds().find((waiting) => !this.#underWay.has(waiting));
    if (id === undefined) return undefined;
    this.#underWay.add(id);
    return () => this.#find(id);
  }

  async #find(id: number): Promise<() => void> {
    const { db, libraryPaths, pool } = this.#setup;
    const [video] = getDetails(db, [id]);
    const { path, pictureKey } = video;
    const modified = filesOfPhotos(db, [id])[0]?.modified;
    const request = {
      path,
      pictureKey,
      orientation: replacedOrientation(video),
      thumbnailsFolder: libraryPaths.thumbnails,
    };
    const outcome =
      this.#storedMoments(pictureKey) ??
      (await pool.run('findMoments', { ...request, modified }).catch((error) => {
        if (isFatal(error)) throw error;
        return error instanceof TesseraError && error.code === 'unreadable' ? error : undefined;
      }));
    return () => {
      this.#underWay.delete(id);
      db.bump('moments');
      const [now] = getDetails(db, [id]);
      if (now?.pictureKey !== pictureKey || now.path !== path) return;
      if (outcome instanceof TesseraError) {
        this.#failed.put(pictureKey, Buffer.from(outcome.message));
        return db.bump('photos');
      }
      if (!outcome?.length) return void this.#postponedKeys.add(pictureKey);
      this.#stored.put(pictureKey, Buffer.from(JSON.stringify(outcome)));
      saveMoments(db, id, outcome);
      db.bump('descriptors');
    };
  }
}
