import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Filter } from '../../../shared/contract/browse.ts';
import type { DuplicateGroup } from '../../../shared/contract/duplicates.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { isGrey } from '../../compute/fingerprint/fingerprint.ts';
import { areOneFormat } from '../../compute/fingerprint/twins.ts';
import { MINIATURE, SUMMARY } from '../../indexing/identity/describer.ts';
import { motionHashes } from '../../library/livePhotos.ts';
import { videoIds } from '../../library/videos.ts';
import { collectGarbage } from '../collectGarbage.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { candidatesOf, pairsOfCopies } from './algorithm/candidates.ts';
import { pairKey } from './algorithm/grouping.ts';
import { type DoubtfulPair, Judge, type Link } from './algorithm/judge.ts';
import type { CandidatePair } from './algorithm/keyIndex.ts';
import { report } from './algorithm/report.ts';
import { areSiblings, framesOfSeries } from './algorithm/series.ts';
import { byCapture, type Shot } from './algorithm/shots.ts';
import { Summaries } from './algorithm/summaries.ts';
import { CloseLooks } from './closeLooks.ts';
import { decisionsByPhoto } from './keptTogether.ts';
import { getShots, identicalPhotos, idsByDate, offlinePhotos, userScores } from './records.ts';
import { noteSymlinks } from './symlinks.ts';

/** How long the engine's other calls wait at most for a turn. */
const TURN_MS = 8;
/** Candidates are judged, and their photos read, so many at a time. */
const BATCH = 1000;
/** Outside a transaction, each read of a miniature would take and release the file's lock. */
const PAIRS_PER_TRANSACTION = 25;
/** Examining so many leaves tens of megabytes of garbage, which should neither add to other work's nor stay. */
const MANY_PICTURES = 50_000;
/** The index of keys, and the pairs that it finds. */
const WORKING_BYTES_PER_PICTURE = 1600;

function* batchesOf<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Keeps the links between pictures in step with the library. Each picture is examined once, when it arrives. */
export class Finder {
  readonly #context: EngineContext;
  readonly #summaries = new Summaries();

  readonly #judge: Judge;
  readonly #shots = new Map<number, Shot>();
  readonly #links = new Map<number, Link>();
  /** Pairs that may be copies, or neighbours in a series. */
  readonly #siblings = new Map<number, Pick<Link, 'first' | 'second'>>();
  readonly #examined = new Set<number>();
  /** Of the photos, when the shots were last read. */
  #revision = -1;
  #turnEnds = 0;
  #isClosed = false;

  constructor(context: EngineContext) {
    this.#context = context;

    this.#judge = new Judge({
      shot: this.#shot,
      traits: (id) => this.#summaries.traits(id),
      haveSamePixels: (first, second) => this.#summaries.samePixels([first, second]).length > 0,
      miniature: (id) => context.descriptors.stored({ key: this.#shot(id).pictureKey }, MINIATURE),
    });
    context.onClose(() => {
      this.#isClosed = true;
    });
  }

  readonly #shot = (id: number): Shot => {
    const shot = this.#shots.get(id);
    if (!shot) throw new TesseraError('conflict', 'The library changed during the search. Try again.');
    return shot;
  };

  /** Identical files are known by their hashes, so with `onlyExact` no picture is examined. */
  async find(filter: Filter, onlyExact = false): Promise<DuplicateGroup[]> {
    const { db, descriptors, scopeOf } = this.#context;
    await descriptors.complete(SUMMARY);
    // The links follow from the changes that this store has seen, so it must not be loaded anew.
    const stores = storesOf(this.#context);
    await stores.search(() => stores.get({ kind: SUMMARY, create: () => this.#summaries, isPermanent: true }));
    const identical = identicalPhotos(db);
    const changed = this.#summaries.takeChanged();
    for (const id of changed) this.#shots.delete(id);
    this.#forget(changed);

    // Only the first of each set is examined, so a picture that is there a hundred times costs no more than another.
    const repeats = new Set(identical.flatMap((ids) => ids.slice(1)));
    // A poster says nothing of the rest of a video, so videos are duplicates only when identical.
    for (const id of videoIds(db)) repeats.add(id);
    const contents = Array.from(this.#summaries.ids).filter((id) => !repeats.has(id));
    const alike = this.#summaries.samePixels(contents).filter(([id]) => this.#summaries.traits(id).detailCells > 0);
    await this.#refreshShots();
    await this.#loadShots([...identical, ...alike].flat());
    const offline = offlinePhotos(db);
    await noteSymlinks(
      db,
      identical.flat().flatMap((id) => (offline.has(id) ? [] : this.#shot(id))),
    );
    const samePixels = alike.flatMap((ids) => byCapture(ids.map(this.#shot)));
    for (const ids of samePixels) for (const id of ids.slice(1)) repeats.add(id);
    this.#forget(repeats);
    if (!onlyExact) await this.#examine(contents.filter((id) => !repeats.has(id)));

    const { allowed } = scopeOf(filter);
    const links = [...this.#links.values()];
    return report(
      { identical, samePixels, links, shot: this.#shot, isColour: this.isColour, areFrames: this.#frameTest() },
      {
        isInScope: (id) => allowed[id] === 1,
        offline,
        userScore: userScores(db),
        motions: motionHashes(db),
        decisions: decisionsByPhoto(db),
      },
    ).filter(({ kind }) => !onlyExact || kind === 'exact');
  }

  readonly isColour = (id: number): boolean => this.#summaries.has(id) && !isGrey(this.#summaries.traits(id));

  #frameTest(): (a: number, b: number) => boolean {
    const frames = framesOfSeries(this.#siblings.values());
    return (a, b) => frames.has(a) && frames.has(b) && areOneFormat(this.#shot(a), this.#shot(b));
  }

  /** What a photo of the last search's groups held. */
  hashOf(id: number): string {
    return this.#shot(id).hash;
  }

  #forget(stale: Set<number>): void {
    for (const id of stale) this.#examined.delete(id);
    for (const pairs of [this.#links, this.#siblings])
      for (const [key, { first, second }] of pairs) if (stale.has(first) || stale.has(second)) pairs.delete(key);
  }

  /** A typed caption, or a RAW that arrives, changes which photo is best without changing any picture. */
  async #refreshShots(): Promise<void> {
    const { db } = this.#context;
    const revision = db.revision('photos');
    if (revision === this.#revision) return;
    await this.#inTurns(batchesOf([...this.#shots.keys()], BATCH), (batch) => {
      for (const shot of getShots<Shot>(db, batch)) {
        const known = this.#shot(shot.id);
        // A picture that has changed meanwhile has not been compared yet.
        if (known.pictureKey === shot.pictureKey) Object.assign(known, shot);
      }
    });
    this.#revision = revision;
  }

  /** Returns those that it did not have. */
  async #loadShots(ids: number[]): Promise<number[]> {
    const missing = [...new Set(ids)].filter((id) => !this.#shots.has(id));
    await this.#inTurns(batchesOf(missing, BATCH), (batch) => {
      for (const shot of getShots<Shot>(this.#context.db, batch)) this.#shots.set(shot.id, shot);
    });
    return missing;
  }

  async #examine(pictures: number[]): Promise<void> {
    const fresh = new Set(pictures.filter((id) => !this.#examined.has(id)));
    if (fresh.size === 0) return;
    if (fresh.size >= MANY_PICTURES) {
      storesOf(this.#context).makeRoom(fresh.size * WORKING_BYTES_PER_PICTURE);
      collectGarbage();
    }
    const batch: CandidatePair[] = [];
    // The workers take their close looks while the search goes on.
    const closeLooks = new CloseLooks(this.#context);
    const pending: Promise<number[]>[] = [];
    // These wait until the series are known, whose frames need no close look.
    const ofOneFormat: DoubtfulPair[] = [];
    const copies = [...this.#links.values()].filter(({ relation }) => relation === 'copy');
    const related = new Set(this.#links.keys());
    const judgeBatch = async () => {
      const unrelated = new Set(await this.#loadShots(batch.flatMap(({ first, second }) => [first, second])));
      await this.#inTurns(batchesOf(batch.splice(0), PAIRS_PER_TRANSACTION), (candidates) => {
        for (const link of this.#context.db.read(() => candidates.map((candidate) => this.#judge.relate(candidate)))) {
          if (!link) continue;
          const { first, second, relation } = link;
          related.add(pairKey(first, second));
          for (const id of [first, second]) unrelated.delete(id);
          if (link.relation === 'copy') copies.push(link);
          const [a, b] = [this.#shot(first), this.#shot(second)];
          if ((relation === 'copy' || relation === 'doubtful') && areSiblings(a, b))
            this.#siblings.set(pairKey(first, second), { first, second });
          if (link.relation !== 'doubtful') this.#note(link);
          else if (areOneFormat(a, b)) ofOneFormat.push(link);
          else pending.push(this.#settle(link, closeLooks));
        }
      });
      for (const id of unrelated) this.#shots.delete(id);
    };
    const examination = { pictures, fresh, byDate: idsByDate(this.#context.db) };
    await this.#inTurns(
      candidatesOf(this.#summaries, examination),
      (candidates) => batch.push(...candidates) >= BATCH && judgeBatch(),
    );
    await judgeBatch();
    const isNew = (a: number, b: number) => (fresh.has(a) || fresh.has(b)) && !related.has(pairKey(a, b));
    for (const pair of pairsOfCopies(this.#summaries, copies, isNew)) batch.push(pair);
    await judgeBatch();
    const areFrames = this.#frameTest();
    for (const doubt of ofOneFormat) {
      if (areFrames(doubt.first, doubt.second)) this.#note(doubt.otherwise);
      else pending.push(this.#settle(doubt, closeLooks));
    }
    const unsettled = new Set((await Promise.all(pending)).flat());
    if (!this.#isClosed) closeLooks.save();
    for (const id of fresh.difference(unsettled)) this.#examined.add(id);
    if (fresh.size >= MANY_PICTURES) setImmediate(collectGarbage);
  }

  /** Returns the photos to examine again next time, because a thumbnail could not be read. */
  async #settle(doubt: DoubtfulPair, closeLooks: CloseLooks): Promise<number[]> {
    const { first, second, distance, otherwise } = doubt;
    const agree = await closeLooks
      .agree(this.#shot(first).pictureKey, this.#shot(second).pictureKey, doubt)
      .catch(() => undefined);
    this.#note(agree ? { first, second, distance, relation: 'copy' } : otherwise);
    return agree === undefined ? [first, second] : [];
  }

  #note(link: Link | undefined): void {
    if (link) this.#links.set(pairKey(link.first, link.second), link);
  }

  async #inTurns<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
    for (const item of items) {
      if (performance.now() > this.#turnEnds) {
        await nextTurn();
        this.#turnEnds = performance.now() + TURN_MS;
      }
      if (this.#isClosed) throw new TesseraError('engine-stopped', 'Tessera is closing.');
      const done = work(item);
      if (done instanceof Promise) await done;
    }
  }
}
