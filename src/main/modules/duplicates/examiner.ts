import { batchesOf } from '../../../shared/batches.ts';
import { areOneFormat } from '../../compute/fingerprint/twins.ts';
import { MINIATURE } from '../../indexing/identity/describer.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { candidatesOf, pairsOfCopies } from './algorithm/candidates.ts';
import { pairKey } from './algorithm/grouping.ts';
import { type DoubtfulPair, Judge, type Link } from './algorithm/judge.ts';
import { type CandidatePair, KeyIndex } from './algorithm/keyIndex.ts';
import { areSiblings, framesOfSeries } from './algorithm/series.ts';
import type { Summaries } from './algorithm/summaries.ts';
import { CloseLooks } from './closeLooks.ts';
import { idsByDate } from './records.ts';
import type { ShotCache } from './shotCache.ts';
import type { Turns } from './turns.ts';

/** Candidates are judged, and their photos read, so many at a time. */
const BATCH = 1000;
/** Outside a transaction, each read of a miniature would take and release the file's lock. */
const PAIRS_PER_TRANSACTION = 25;

export interface Relations {
  links: Link[];
  /** Whether two photos are frames of one time-lapse or the like. */
  areFrames(a: number, b: number): boolean;
  /** False if a thumbnail could not be read, which is worth trying again. */
  isComplete: boolean;
}

/**
 * Finds the links among pictures. They follow from the library as it is, whatever was examined before: that only spares
 * the searches and comparisons whose outcome cannot have changed.
 */
export class Examiner {
  readonly #context: EngineContext;
  readonly #summaries: Summaries;
  readonly #shots: ShotCache;
  readonly #turns: Turns;
  readonly #judge: Judge;
  #index: KeyIndex | undefined;
  /** Since the index was made. */
  readonly #changed = new Set<number>();

  constructor(context: EngineContext, summaries: Summaries, shots: ShotCache, turns: Turns) {
    this.#context = context;
    this.#summaries = summaries;
    this.#shots = shots;
    this.#turns = turns;
    this.#judge = new Judge({
      shot: shots.get,
      traits: (id) => summaries.traits(id),
      haveSamePixels: (first, second) => summaries.samePixels([first, second]).length > 0,
      miniature: (id) => context.descriptors.stored({ key: shots.get(id).pictureKey }, MINIATURE),
    });
    storesOf(context).whenShort(() => {
      this.#index = undefined;
      this.#judge.forgetUnused();
    });
  }

  noteChanged(ids: Set<number>): void {
    if (this.#index) for (const id of ids) this.#changed.add(id);
  }

  /** `pictures` has one photo for each content, in the order of their ids. */
  async examine(pictures: number[]): Promise<Relations> {
    const shot = this.#shots.get;
    const links: Link[] = [];
    const related = new Set<number>();
    const copies: Link[] = [];
    /** Pairs that may be copies, or neighbours in a series. */
    const siblings: Pick<Link, 'first' | 'second'>[] = [];
    // The workers take their close looks while the search goes on.
    const closeLooks = new CloseLooks(this.#context);
    const pending: Promise<Link | undefined>[] = [];
    // These wait until the series are known, whose frames need no close look.
    const ofOneFormat: DoubtfulPair[] = [];
    let isComplete = true;

    async function settle(doubt: DoubtfulPair): Promise<Link | undefined> {
      const { first, second, distance, otherwise } = doubt;
      const agree = await closeLooks.agree(shot(first).pictureKey, shot(second).pictureKey, doubt).catch(() => {
        isComplete = false;
      });
      return agree ? { first, second, distance, relation: 'copy' } : otherwise;
    }

    function note(link: Link | DoubtfulPair): void {
      const [a, b] = [shot(link.first), shot(link.second)];
      related.add(pairKey(a.id, b.id));
      if (link.relation === 'copy') copies.push(link);
      if ((link.relation === 'copy' || link.relation === 'doubtful') && areSiblings(a, b)) siblings.push(link);
      if (link.relation !== 'doubtful') links.push(link);
      else if (areOneFormat(a, b)) ofOneFormat.push(link);
      else pending.push(settle(link));
    }

    const batch: CandidatePair[] = [];
    await this.#turns.each(
      candidatesOf(this.#summaries, await this.#indexOf(pictures), () => idsByDate(this.#context.db)),
      (candidates) => batch.push(...candidates) >= BATCH && this.#judgeAll(batch.splice(0), note),
    );
    await this.#judgeAll(batch, note);
    const isUnrelated = (a: number, b: number) => !related.has(pairKey(a, b));
    await this.#judgeAll(pairsOfCopies(this.#summaries, copies, isUnrelated), note);
    this.#judge.forgetUnused();

    const frames = framesOfSeries(siblings);
    const areFrames = (a: number, b: number) => frames.has(a) && frames.has(b) && areOneFormat(shot(a), shot(b));
    for (const doubt of ofOneFormat) {
      if (!areFrames(doubt.first, doubt.second)) pending.push(settle(doubt));
      else if (doubt.otherwise) links.push(doubt.otherwise);
    }
    for (const link of await Promise.all(pending)) if (link) links.push(link);
    if (!this.#turns.isClosed) closeLooks.save();
    return { links, areFrames, isComplete };
  }

  async #indexOf(pictures: number[]): Promise<KeyIndex> {
    // Any two blank pictures are alike, and nothing tells which came from which.
    const detailed = pictures.filter((id) => this.#summaries.traits(id).detailCells > 0);
    const index = new KeyIndex(this.#summaries, detailed);
    if (this.#index) await this.#turns.each(index.inherit(this.#index, this.#changed));
    this.#changed.clear();
    this.#index = index;
    return index;
  }

  async #judgeAll(pairs: CandidatePair[], note: (link: Link | DoubtfulPair) => void): Promise<void> {
    const unrelated = new Set(await this.#shots.load(pairs.flatMap(({ first, second }) => [first, second])));
    await this.#turns.each(batchesOf(pairs, PAIRS_PER_TRANSACTION), (batch) => {
      for (const link of this.#context.db.read(() => batch.map((pair) => this.#judge.relate(pair)))) {
        if (!link) continue;
        unrelated.delete(link.first);
        unrelated.delete(link.second);
        note(link);
      }
    });
    this.#shots.forget(unrelated);
  }
}
