// What the search box has learned of the library. It is kept from key to key, until the library changes.
import type { Filter } from '../../../shared/contract/browse.ts';
import { restBeside, withPart } from '../../../shared/filterParts.ts';
import { type KnownSets, maskOf } from '../../library/idSets.ts';
import { idsMatching } from '../../library/listing.ts';
import { refreshTextIndex } from '../../library/textIndex.ts';
import type { EngineContext } from '../context.ts';
import { type Vocabulary, vocabularies } from './vocabulary.ts';

/** About 8 MB. Past that, the lists are read again as they are needed. */
const MAX_IDS = 2_000_000;
/** Enough for the completions of one key. Few are larger than their lists. */
const MAX_SETS = 500;
/** What a list costs beside its ids, counted as ids. */
const LIST_OVERHEAD = 64;

interface Listed {
  ids: Int32Array;
  /** Some are listed only by this filter, as a RAW is by a tag that its JPEG lacks. */
  hasStackMembers: boolean;
}

export class Snapshot {
  readonly vocabulary: Vocabulary;
  readonly #context: EngineContext;
  readonly #lists = new Map<string, Listed>();
  readonly #sets: KnownSets = new Map();
  #size = 0;

  constructor(context: EngineContext) {
    this.#context = context;
    refreshTextIndex(context.db);
    this.vocabulary = context.shared(vocabularies)();
  }

  #listed(filter: Filter): Listed {
    const key = JSON.stringify(filter);
    const known = this.#lists.get(key);
    if (known) return known;
    const ids = Int32Array.from(idsMatching(this.#context.db, filter, this.#sets));
    const { allowed } = this.#context.scopeOf({});
    const listed = { ids, hasStackMembers: ids.some((id) => !allowed[id]) };
    if (this.#size > MAX_IDS || this.#sets.size > MAX_SETS) {
      this.#lists.clear();
      this.#sets.clear();
      this.#size = 0;
    }
    this.#size += ids.length + LIST_OVERHEAD;
    this.#lists.set(key, listed);
    return listed;
  }

  count(filter: Filter): number {
    return this.#listed(filter).ids.length;
  }

  /**
   * Counts the photos of `withPart(filter, part)` for many parts. A part's own photos are the same whatever was typed
   * before it, so they are read once, and held against a mask of the filter's.
   */
  counterWithin(filter: Filter): (part: Filter) => number {
    const masks = new Map<Listed, Uint8Array>();
    return (part) => {
      const [own, rest] = [this.#listed(part), restBeside(filter, part)];
      if (own.ids.length === 0 || Object.keys(rest).length === 0) return own.ids.length;
      const others = this.#listed(rest);
      if (own.hasStackMembers || others.hasStackMembers) return this.count(withPart(filter, part));
      const mask = masks.get(others) ?? maskOf(others.ids);
      masks.set(others, mask);
      let count = 0;
      for (const id of own.ids) if (mask[id]) count++;
      return count;
    };
  }
}

export function snapshots(context: EngineContext): () => Snapshot {
  let latest: { key: string; snapshot: Snapshot } | undefined;
  return () => {
    // What was added recently changes at midnight.
    const key = `${context.db.revision('photos', 'marks', 'folders')} ${new Date().toDateString()}`;
    if (latest?.key !== key) latest = { key, snapshot: new Snapshot(context) };
    return latest.snapshot;
  };
}
