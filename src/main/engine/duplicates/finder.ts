import { setImmediate as nextTurn } from 'node:timers/promises';
import type { DuplicateGroup } from '../../../shared/contract/duplicates.ts';
import type { Filter } from '../../../shared/contract/photos.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { MINIATURE, SUMMARY } from '../../indexing/describers/duplicates.ts';
import { esteemByPhoto, getShot, identicalPhotos, idsByDate, offlinePhotos } from '../../library/duplicates.ts';
import { decisionsByPhoto } from '../../library/keptTogether.ts';
import { candidatesOf } from '../../search/duplicates/candidates.ts';
import { type Doubt, Judge, type Link } from '../../search/duplicates/judge.ts';
import { pairKey, report } from '../../search/duplicates/report.ts';
import type { Shot } from '../../search/duplicates/shots.ts';
import { Summaries } from '../../search/duplicates/summaries.ts';
import type { EngineContext } from '../context.ts';
import { CloseLooks } from './closeLooks.ts';

/** How long the engine's other calls wait at most for a turn. */
const TURN_MS = 8;
/** Keeps the workers busy, with room left for the viewer. */
const CLOSE_LOOKS_AT_ONCE = 4;
/** In levels of mean saturation. */
const GREY = 1;

/** Keeps the links between pictures in step with the library. Each picture is examined once, when it arrives. */
export class Finder {
  readonly #context: EngineContext;
  readonly #summaries = new Summaries();
  readonly #follow: () => unknown;
  readonly #closeLooks: CloseLooks;
  readonly #judge: Judge;
  readonly #shots = new Map<number, Shot>();
  readonly #links = new Map<number, Link>();
  readonly #examined = new Set<number>();
  #isClosed = false;

  constructor(context: EngineContext) {
    this.#context = context;
    this.#follow = context.descriptors.follow(SUMMARY, this.#summaries);
    this.#closeLooks = new CloseLooks(context);
    this.#judge = new Judge({
      shot: this.#shot,
      traits: (id) => this.#summaries.traits(id),
      miniature: (id) => context.descriptors.stored(this.#shot(id), MINIATURE),
    });
    context.onClose(() => {
      this.#isClosed = true;
    });
  }

  readonly #shot = (id: number): Shot => {
    const shot = this.#shots.get(id) ?? getShot<Shot>(this.#context.db, id);
    if (!shot) throw new TesseraError('conflict', 'The library changed during the search. Try again.');
    this.#shots.set(id, shot);
    return shot;
  };

  async find(filter: Filter): Promise<DuplicateGroup[]> {
    const { db, descriptors, scopeOf } = this.#context;
    await descriptors.complete(SUMMARY);
    this.#follow();
    const identical = identicalPhotos(db);
    const repeats = new Set(identical.flatMap((ids) => ids.slice(1)));
    this.#forget(this.#summaries.takeChanged(), repeats);
    await this.#examine([...this.#summaries.ids].filter((id) => !repeats.has(id)));
    await this.#inTurns(identical.flat(), this.#shot);

    const { allowed } = scopeOf(filter);
    const isColour = (id: number) => this.#summaries.has(id) && this.#summaries.traits(id).saturation > GREY;
    return report(
      { identical, links: [...this.#links.values()], shot: this.#shot, isColour },
      {
        isInScope: (id) => allowed[id] === 1,
        offline: offlinePhotos(db),
        esteem: esteemByPhoto(db),
        decisions: decisionsByPhoto(db),
      },
    );
  }

  #forget(changed: Set<number>, repeats: Set<number>): void {
    for (const id of changed) this.#shots.delete(id);
    const stale = changed.union(repeats);
    for (const id of stale) this.#examined.delete(id);
    for (const [key, { first, second }] of this.#links)
      if (stale.has(first) || stale.has(second)) this.#links.delete(key);
  }

  async #examine(pictures: number[]): Promise<void> {
    const fresh = new Set(pictures.filter((id) => !this.#examined.has(id)));
    if (fresh.size === 0) return;
    const doubts: Doubt[] = [];
    const seen = new Set<number>();
    await this.#inTurns(
      candidatesOf(this.#summaries, { pictures, fresh, byDate: idsByDate(this.#context.db) }),
      (candidates) => {
        for (const candidate of candidates) {
          const key = pairKey(candidate.first, candidate.second);
          if (seen.has(key)) continue;
          seen.add(key);
          const link = this.#judge.relate(candidate);
          if (link?.relation === 'doubtful') doubts.push(link);
          else this.#note(link);
        }
      },
    );
    for (const id of await this.#settle(doubts)) fresh.delete(id);
    for (const id of fresh) this.#examined.add(id);
  }

  /** Returns the photos to examine again next time, whose thumbnails are being rebuilt. */
  async #settle(doubts: Doubt[]): Promise<number[]> {
    const unsettled: number[] = [];
    const queue = doubts.values();
    const takeTurns = () =>
      this.#inTurns(queue, async (doubt) => {
        const { first, second, distance, otherwise } = doubt;
        const agree = await this.#closeLooks.agree(this.#shot(first).hash, this.#shot(second).hash, doubt);
        if (agree === undefined) unsettled.push(first, second);
        this.#note(agree ? { first, second, distance, relation: 'copy' } : otherwise);
      });
    await Promise.all(Array.from({ length: CLOSE_LOOKS_AT_ONCE }, takeTurns));
    return unsettled;
  }

  #note(link: Link | undefined): void {
    if (link) this.#links.set(pairKey(link.first, link.second), link);
  }

  async #inTurns<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
    let turnEnds = 0;
    for (const item of items) {
      if (performance.now() > turnEnds) {
        await nextTurn();
        turnEnds = performance.now() + TURN_MS;
      }
      if (this.#isClosed) throw new TesseraError('engine-stopped', 'Tessera is closing.');
      const done = work(item);
      if (done instanceof Promise) await done;
    }
  }
}
