// The stores of descriptors that searches keep in memory, under one budget.
import type { DescriptorStore } from '../compute/store.ts';
import type { DescriptorAccess } from '../indexing/descriptorAccess.ts';
import type { EngineContext } from './context.ts';

/** With what else the engine holds, this meets its targets: 600 MB at 100,000 photos and 4 GB at 1,000,000. */
const BUDGET = { minBytes: 320e6, bytesPerPhoto: 3200 };

export interface StoreSpec<Store extends DescriptorStore> {
  /** Of descriptor. Each kind has one store. */
  kind: string;
  create(): Store;
  /**
   * The budget always has room for all the `usual` stores together, so that everyday searches never evict each
   * other's. A `permanent` one is also never evicted.
   */
  use: 'occasional' | 'usual' | 'permanent';
}

interface Entry {
  store: DescriptorStore;
  update(): Promise<DescriptorStore>;
  use: StoreSpec<DescriptorStore>['use'];
  lastUsed: number;
}

const bytesOf = ({ store }: Entry) => store.rows.byteLength + (store.extraBytes ?? 0);

/** Loads each store when it is first needed, and evicts the least recently used when a search ends. */
export class StoreCache {
  readonly #descriptors: Pick<DescriptorAccess, 'follow'>;
  readonly #budget: typeof BUDGET;
  readonly #entries = new Map<string, Entry>();
  /** Of the usual stores, evicted ones included. */
  readonly #usualBytes = new Map<string, number>();
  /** When each running search began, by `#clock`, oldest first. */
  readonly #searches = new Set<number>();
  #clock = 0;

  constructor(descriptors: Pick<DescriptorAccess, 'follow'>, budget = BUDGET) {
    this.#descriptors = descriptors;
    this.#budget = budget;
  }

  /** The store, up to date with the library. Call it within `search`. */
  get<Store extends DescriptorStore>({ kind, create, use }: StoreSpec<Store>): Promise<Store> {
    let entry = this.#entries.get(kind);
    if (!entry) {
      const store = create();
      entry = { store, update: this.#descriptors.follow(kind, store), use, lastUsed: 0 };
      this.#entries.set(kind, entry);
    }
    entry.lastUsed = ++this.#clock;
    return entry.update() as Promise<Store>;
  }

  /** Runs a search. No store that it gets is evicted while it runs, or by its own end. */
  async search<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = ++this.#clock;
    this.#searches.add(start);
    try {
      return await work();
    } finally {
      const [oldest] = this.#searches;
      this.#searches.delete(start);
      this.#evictUsedBefore(oldest);
    }
  }

  #evictUsedBefore(time: number): void {
    let [total, usual, photos] = [0, 0, 0];
    for (const [kind, entry] of this.#entries) {
      total += bytesOf(entry);
      photos = Math.max(photos, entry.store.rows.slots.count);
      if (entry.use !== 'occasional') this.#usualBytes.set(kind, bytesOf(entry));
    }
    for (const bytes of this.#usualBytes.values()) usual += bytes;
    const budget = Math.max(this.#budget.minBytes, this.#budget.bytesPerPhoto * photos, usual);
    if (total <= budget) return;

    for (const [kind, entry] of [...this.#entries].sort(([, a], [, b]) => a.lastUsed - b.lastUsed)) {
      if (total <= budget || entry.lastUsed > time) return;
      if (entry.use === 'permanent') continue;
      this.#entries.delete(kind);
      total -= bytesOf(entry);
    }
  }
}

const makeCache = ({ descriptors }: EngineContext) => new StoreCache(descriptors);

export const storesOf = (context: EngineContext): StoreCache => context.shared(makeCache);
