import type { EngineEvent } from '../../shared/contract/index.ts';
import type { Status } from '../../shared/contract/library.ts';
import { topics as TOPICS } from '../../shared/topics.ts';
import type { Db } from '../library/db.ts';

const STATUS_EVERY_MS = 250;
/** Each `changed` event has the window fetch its listing again, which is slow enough to throttle in a large library. */
const CHANGES_EVERY_MS = { small: 250, large: 1200 };
/** Counting takes longer as the library grows, and is held to this share of the time. */
const STATUS_SHARE = 0.02;
const MAX_STATUS_PAUSE_MS = 2000;
const LARGE_LIBRARY = 10_000;

/** Tells listeners what has changed. It reads the database's own counters, so another process's writes show too. */
export class Events {
  readonly #db: Db;
  readonly #readStatus: () => Status;
  readonly #listeners = new Set<(event: EngineEvent) => void>();
  #revisions: number[] = [];
  #status = { json: '', dueAt: 0, photos: 0 };
  #changesAt = 0;

  constructor(db: Db, readStatus: () => Status) {
    this.#db = db;
    this.#readStatus = readStatus;
  }

  subscribe(listener: (event: EngineEvent) => void): () => void {
    if (this.#listeners.size === 0) this.#revisions = this.#readRevisions();
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(event: EngineEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** After a call that wrote: the user is waiting to see it. */
  publishNow(): void {
    if (this.#listeners.size === 0) return;
    this.#publishChanges();
    this.#publishStatus();
  }

  /** During background work. Throttled, so it may be called at any rate. */
  publishWhenDue(): void {
    if (this.#listeners.size === 0) return;
    const size = this.#status.photos < LARGE_LIBRARY ? 'small' : 'large';
    if (Date.now() >= this.#status.dueAt) this.#publishStatus();
    if (Date.now() - this.#changesAt >= CHANGES_EVERY_MS[size]) this.#publishChanges();
  }

  /** A caller has read the status itself, perhaps in a state that has passed before the next one is published. */
  forgetStatus(): void {
    this.#status.json = '';
  }

  #readRevisions(): number[] {
    return TOPICS.map((topic) => this.#db.revision(topic));
  }

  #publishChanges(): void {
    const revisions = this.#readRevisions();
    const topics = TOPICS.filter((_, index) => revisions[index] !== this.#revisions[index]);
    if (topics.length === 0) return;
    // A folder shows its count of photos.
    if (topics.includes('photos') && !topics.includes('folders')) topics.push('folders');
    this.#revisions = revisions;
    this.#changesAt = Date.now();
    this.emit({ type: 'changed', topics });
  }

  #publishStatus(): void {
    const startedAt = Date.now();
    const status = this.#readStatus();
    const pause = Math.min((Date.now() - startedAt) / STATUS_SHARE, MAX_STATUS_PAUSE_MS);
    const json = JSON.stringify(status);
    const hasChanged = json !== this.#status.json;
    this.#status = { json, dueAt: Date.now() + Math.max(pause, STATUS_EVERY_MS * 0.8), photos: status.photos };
    if (hasChanged) this.emit({ type: 'status', status });
  }
}
