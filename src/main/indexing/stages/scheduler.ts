import type { Db } from '../../library/db.ts';
import { refreshSomeTexts } from '../../library/textIndex.ts';
import type { Stage } from './stage.ts';

export interface SchedulerSetup {
  db: Db;
  /** How many items to keep under way. */
  capacity: number;
  /** The stages that may run now, most urgent first. */
  stages(): Stage[];
  onProgress(): void;
  /** All work has stopped, until `resume`. */
  onHalt(error: unknown): void;
}

/** One transaction takes the results of this long, which is far cheaper than one each. */
const BATCH_MS = 200;
const BATCH_SIZE = 200;

/** Keeps the workers busy with the most urgent work, and writes what they return. */
export class Scheduler {
  readonly #setup: SchedulerSetup;
  #records: (() => void)[] = [];
  #running = 0;
  #timer: NodeJS.Timeout | undefined;
  #halted = false;
  /** Rises at each halt. Items from before it are dropped: their stages have forgotten them. */
  #run = 0;

  constructor(setup: SchedulerSetup) {
    this.#setup = setup;
  }

  /** Looks for work. Cheap to call whenever there may be some. */
  wake(): void {
    this.#guard(() => {
      for (const stage of this.#setup.stages()) {
        while (this.#running < this.#setup.capacity) {
          const item = stage.next();
          if (!item) break;
          const run = this.#run;
          this.#running++;
          item().then(
            (record) => run === this.#run && this.#finished(record),
            (error) => run === this.#run && this.#halt(error),
          );
        }
      }
    });
  }

  resume(): void {
    this.#halted = false;
    this.wake();
  }

  /** Writes what is done, and starts no more. */
  stop(): void {
    this.#guard(() => this.#flush());
    this.#drop();
  }

  #finished(record: () => void): void {
    this.#running--;
    this.#records.push(record);
    // An item that needed no worker ends at once, and a run of them must leave room for calls.
    if (this.#records.length < BATCH_SIZE) this.wake();
    if (this.#halted) return;
    const isDue = this.#running === 0 || this.#records.length >= BATCH_SIZE;
    if (isDue) clearTimeout(this.#timer);
    if (isDue || !this.#timer) this.#timer = setTimeout(() => this.#flushAndGoOn(), isDue ? 0 : BATCH_MS);
  }

  #flushAndGoOn(): void {
    this.#guard(() => this.#flush());
    this.wake();
    this.#setup.onProgress();
  }

  #flush(): void {
    const { db } = this.#setup;
    const records = this.#records.splice(0);
    this.#timer = undefined;
    if (records.length === 0) return;
    db.write([], () => {
      for (const record of records) record();
      refreshSomeTexts(db);
    });
  }

  #guard(work: () => void): void {
    try {
      if (!this.#halted) work();
    } catch (error) {
      this.#halt(error);
    }
  }

  #halt(error: unknown): void {
    this.#drop();
    this.#setup.onHalt(error);
  }

  #drop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#halted = true;
    this.#run++;
    this.#running = 0;
    this.#records = [];
  }
}
