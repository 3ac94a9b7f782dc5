// The stores of descriptors that searches keep in memory, under one budget.

import type { DescriptorStore } from '../compute/store.ts';
import type { DescriptorAccess } from '../indexing/descriptorAccess.ts';
import { collectGarbage } from './collectGarbage.ts';
import type { EngineContext } from './context.ts';

/**
 * Just holds the stores of the default searches. The rest of the engine takes about 200 MB and 1,000 bytes a photo,
 * and the whole should stay within 600 MB at 100,000 photos and 4 GB at 1,000,000.
 */
const BUDGET = { minBytes: 315e6, bytesPerPhoto: 3150, maxBytes: 2.7e9 };

export interface StoreSpec<Store extends DescriptorStore> {
  /** Of descriptor. Each kind has one store. */
  kind: string;
  create(): Store;
  /** It is never evicted. */
  isPermanent?: boolean;
}

interface Entry {
  store: DescriptorStore;
  update(): Promise<DescriptorStore>;
  isPermanent: boolean;
  lastUsed: number;
}

const bytesPerPhoto = ({ store }: Entry) => store.rows.bytesPerRow + (store.extraBytesPerPhoto ?? 0);

/** Loads each store when it is first needed, and evicts the least recently used to make room for it. */
export class StoreCache {
  readonly #descriptors: Pick<DescriptorAccess, 'follow'>;
  readonly #budget: typeof BUDGET;
  readonly #entries = new Map<string, Entry>();
  /** When each running search began, by `#clock`, oldest first. */
  readonly #searches = new Set<number>();
  readonly #releases: (() => void)[] = [];
  #clock = 0;

  constructor(descriptors: Pick<DescriptorAccess, 'follow'>, budget = BUDGET) {
    this.#descriptors = descriptors;
    this.#budget = budget;
  }

  /** The store, up to date with the library. Call it within `search`. */
  get<Store extends DescriptorStore>({ kind, create, isPermanent = false }: StoreSpec<Store>): Promise<Store> {
    let entry = this.#entries.get(kind);
    if (!entry) {
      const store = create();
      entry = { store, update: this.#descriptors.follow(kind, store), isPermanent, lastUsed: Infinity };
      this.#entries.set(kind, entry);
      const [oldest = this.#clock] = this.#searches;
      this.#evictUsedBefore(oldest, { coming: entry });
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

  /** For work that needs this much memory for a while. The evicted stores load again when they are next needed. */
  makeRoom(bytes: number): void {
    const [oldest = this.#clock] = this.#searches;
    this.#evictUsedBefore(oldest, { room: bytes });
  }

  /** For memory outside the stores that only saves time. `release` is called whenever a store is evicted. */
  whenShort(release: () => void): void {
    this.#releases.push(release);
  }

  /** The `coming` store counts as if it already held as many photos as the fullest. */
  #evictUsedBefore(time: number, { coming, room = 0 }: { coming?: Entry; room?: number } = {}): void {
    const entries = [...this.#entries.values()];
    const photos = Math.max(0, ...entries.map(({ store }) => store.rows.slots.count));
    const bytesOf = (entry: Entry) => bytesPerPhoto(entry) * (entry === coming ? photos : entry.store.rows.slots.count);
    const { minBytes, maxBytes } = this.#budget;
    const budget = Math.max(minBytes, Math.min(maxBytes, this.#budget.bytesPerPhoto * photos));
    let total = entries.reduce((sum, entry) => sum + bytesOf(entry), room);
    if (total <= budget) return;

    for (const [kind, entry] of [...this.#entries].sort(([, a], [, b]) => a.lastUsed - b.lastUsed)) {
      if (total <= budget || entry.lastUsed > time) break;
      if (entry.isPermanent) continue;
      this.#entries.delete(kind);
      total -= bytesOf(entry);
    }
    if (this.#entries.size === entries.length) return;
    for (const release of this.#releases) release();
    setImmediate(collectGarbage);
  }
}

const makeCache = ({ descriptors }: EngineContext) => new StoreCache(descriptors);

export const storesOf = (context: EngineContext): StoreCache => context.shared(makeCache);
