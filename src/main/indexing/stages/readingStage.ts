import type { FolderFilter } from '../../../shared/contract/browse.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { LARGE_FILE_BYTES } from '../../../shared/limits.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import {
  countPending,
  getFile,
  hasPending,
  type StoredFile,
  setUnreadable,
  setVanished,
  waitingFiles,
} from '../../library/files.ts';
import { setGone } from '../../library/photos.ts';
import { pathOf } from '../../library/subpaths.ts';
import { readFile } from './readFile.ts';
import type { SinglePass } from './singlePass.ts';
import { isFatal, type Stage, type StageSetup, type WorkItem } from './stage.ts';

/** Few, so that a file which has just arrived is soon among them. */
const FETCHED_AT_ONCE = 16;
/** More, since finding those of one folder may take a look at every waiting file. */
const FETCHED_OF_FOLDER = 64;

/** The first stage: each waiting file becomes a photo, or a problem. */
export class ReadingStage implements Stage {
  readonly name = 'photos';
  readonly label = 'Indexing photos';
  readonly #setup: StageSetup;
  readonly #singlePass: SinglePass;
  readonly #underWay = new Set<number>();
  #fetched: StoredFile[] = [];
  /** Large files are read one at a time, so that the photos always have workers. */
  #largeUnderWay: number | undefined;
  #preferredFolder: FolderFilter | undefined;

  constructor(setup: StageSetup, singlePass: SinglePass) {
    this.#setup = setup;
    this.#singlePass = singlePass;
  }

  remaining(): number {
    return countPending(this.#setup.db);
  }

  isDone(): boolean {
    return !hasPending(this.#setup.db);
  }

  reset(): void {
    this.#underWay.clear();
    this.#largeUnderWay = undefined;
    this.#fetched = [];
  }

  /** The files that now wait in this folder are read before the others. */
  prefer(folder?: FolderFilter): void {
    this.#preferredFolder = folder;
    this.#fetched = [];
  }

  next(): WorkItem | undefined {
    if (this.#fetched.length === 0 && this.#preferredFolder) this.#fetch(FETCHED_OF_FOLDER, this.#preferredFolder);
    if (this.#fetched.length === 0) {
      this.#preferredFolder = undefined;
      this.#fetch(FETCHED_AT_ONCE);
    }
    const file = this.#fetched.shift();
    if (!file) return undefined;
    this.#underWay.add(file.id);
    if (file.bytes > LARGE_FILE_BYTES) {
      this.#largeUnderWay = file.id;
      this.#fetched = [];
    }
    return async () => {
      const record = await this.#singlePass
        .read(file, (later) => readFile(this.#setup, file, later))
        .catch((error) => this.#failure(error));
      return () => {
        this.#underWay.delete(file.id);
        if (this.#largeUnderWay === file.id) this.#largeUnderWay = undefined;
        // A scan may have found the file changed meanwhile, or its sidecars.
        const current = getFile(this.#setup.db, file.id);
        if (current?.state !== 'waiting' || current.sidecars !== file.sidecars || pathOf(current) !== pathOf(file))
          return;
        record(current);
        for (const counter of ['files', 'photos'] as const) this.#setup.db.bump(counter);
      };
    };
  }

  #fetch(count: number, folder?: FolderFilter): void {
    const maxBytes = this.#largeUnderWay === undefined ? undefined : LARGE_FILE_BYTES;
    const files = waitingFiles(this.#setup.db, count + this.#underWay.size, maxBytes, folder);
    this.#fetched = files.filter(({ id }) => !this.#underWay.has(id));
  }

  #failure(error: unknown): (current: StoredFile) => void {
    if (isFatal(error)) throw error;
    const { db } = this.#setup;
    return (current) => {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return setVanished(db, current.id);
      setUnreadable(db, current.id, reasonFor(error));
      // A file that is only locked or forbidden for now, or lacks its decoder, keeps its photo on show.
      if (error instanceof TesseraError && error.code !== 'decoder-missing' && current.photoId)
        setGone(db, current.photoId);
    };
  }
}
