import { existsSync } from 'node:fs';
import { type ErrorData, toErrorData } from '../../../shared/errors.ts';
import type { DescriptorTable } from '../../library/descriptors.ts';
import { originalOf, outOfReach } from '../../library/originals.ts';
import { BAD_ORIGINAL, BAD_THUMBNAIL, type Describer, isDue } from '../describer.ts';
import { isFatal, type Stage, type StageSetup, type WorkItem } from './stage.ts';

/** So many failures in a row are the describer's fault, such as a damaged model, and not the photos'. */
const MAX_FAILURES_IN_A_ROW = 8;
/** A few milliseconds' worth. Looking through a large library at once would hold up the window at launch. */
const CHANGES_PER_LOOK = 2500;

/** Makes one describer's missing descriptors from thumbnails, which offline photos have too, or from originals. */
export class DescribingStage implements Stage {
  readonly name: string;
  readonly label: string;
  readonly describer: Describer;
  /** Why the stage has given up, until it is reset. */
  failure: ErrorData | undefined;
  readonly #setup: StageSetup;
  readonly #waiting = new Set<string>();
  readonly #underWay = new Set<string>();
  /** Thumbnails that have been made again. A second time would help no more than the first. */
  readonly #remade = new Set<string>();
  /** Their originals are out of reach, as of this revision of the files. */
  #postponed = { keys: new Set<string>(), revision: 0 };
  #preferred: readonly string[] = [];
  #seen = 0;
  #lastStored = 0;
  #failuresInARow = 0;

  constructor(setup: StageSetup, describer: Describer) {
    this.#setup = setup;
    this.describer = describer;
    this.name = describer.name;
    this.label = describer.label;
  }

  get #table(): DescriptorTable {
    return this.#setup.derived.table(this.describer.kinds[0]);
  }

  remaining(exactly = false): number {
    this.#catchUp(exactly ? Number.POSITIVE_INFINITY : CHANGES_PER_LOOK);
    return this.failure ? 0 : this.#waiting.size + this.#underWay.size;
  }

  isDone(): boolean {
    return this.remaining(true) === 0;
  }

  reset(): void {
    this.#waiting.clear();
    this.#underWay.clear();
    this.#postponed.keys.clear();
    this.#seen = 0;
    this.#failuresInARow = 0;
    this.failure = undefined;
  }

  /** Those of these pictures that wait, now or later, are described before the others. */
  prefer(keys: readonly string[]): void {
    this.#preferred = keys;
  }

  next(): WorkItem | undefined {
    if (this.failure) return undefined;
    if (this.#waiting.size === 0) this.#catchUp(CHANGES_PER_LOOK);
    for (const key of this.#inTurn()) {
      this.#waiting.delete(key);
      if (this.#table.get(key)) continue;
      this.#underWay.add(key);
      return async () => {
        const record = await this.#describe(key);
        return () => {
          this.#underWay.delete(key);
          record();
        };
      };
    }
    return undefined;
  }

  *#inTurn(): Iterable<string> {
    for (const key of this.#preferred) if (this.#waiting.has(key)) yield key;
    yield* this.#waiting;
  }

  #catchUp(maxChanges: number): void {
    const table = this.#table;
    const { photos, descriptors } = table.position();
    // They have all been deleted.
    if (descriptors === 0 && this.#lastStored > 0) this.#seen = 0;
    this.#lastStored = descriptors;
    const upTo = Math.min(photos, this.#seen + maxChanges);
    if (upTo !== this.#seen) this.#enqueue(table.missing(this.#seen, upTo));
    this.#seen = upTo;
    if (this.#waiting.size === 0 && this.#postponed.keys.size > 0) this.#retryPostponed();
  }

  #enqueue(keys: string[]): void {
    const away = new Set(this.describer.originalSide ? outOfReach(this.#setup.db, keys) : []);
    for (const key of keys) {
      if (away.has(key)) this.#postponed.keys.add(key);
      else if (!this.#underWay.has(key)) this.#waiting.add(key);
    }
  }

  #retryPostponed(): void {
    const { keys, revision } = this.#postponed;
    const now = this.#setup.db.revision('files', 'folders');
    if (now === revision) return;
    this.#postponed = { keys: new Set(), revision: now };
    this.#enqueue([...keys]);
  }

  async #describe(key: string): Promise<() => void> {
    const { db, derived, libraryPaths, pool } = this.#setup;
    const thumbnail = derived.thumbnail(key);
    // Reading the file again brings its photo back to this stage.
    if (!existsSync(thumbnail) && !(await derived.turnThumbnail(pool, key))) return () => derived.decodeAgain(key);
    const postpone = () => void this.#postponed.keys.add(key);
    const { originalSide, when } = this.describer;
    const original = originalSide ? originalOf(db, key) : undefined;
    if (originalSide && !original) return postpone;
    try {
      const descriptors = await pool.run('describe', {
        kind: this.describer.kinds[0],
        thumbnail,
        original,
        modelsFolder: libraryPaths.models,
      });
      this.#failuresInARow = 0;
      return () => {
        // Its model may have been removed meanwhile, along with all that it had made.
        if (when !== 'asked' && !isDue(this.describer, libraryPaths.models)) return this.reset();
        derived.saveDescriptors(key, descriptors);
        db.bump('descriptors');
      };
    } catch (error) {
      if (isFatal(error)) throw error;
      if ((error as NodeJS.ErrnoException).code === BAD_ORIGINAL) return postpone;
      if ((error as NodeJS.ErrnoException).code === BAD_THUMBNAIL && !this.#remade.has(key)) {
        this.#remade.add(key);
        return () => derived.decodeAgain(key);
      }
      this.#noteFailure(toErrorData(error));
      return () => {};
    }
  }

  /** One picture that always fails is left out, and must not fail every later run in which it is all that is left. */
  #noteFailure({ code, message }: ErrorData): void {
    this.#failuresInARow++;
    const neverWorked =
      this.#waiting.size === 0 &&
      this.#failuresInARow >= this.#underWay.size &&
      this.#table.position().descriptors === 0;
    if (this.#failuresInARow >= MAX_FAILURES_IN_A_ROW || code === 'model-missing' || neverWorked) {
      this.failure = { code, message: `${this.label} has stopped: ${message}` };
    }
  }
}
