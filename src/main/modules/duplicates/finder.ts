import type { Filter } from '../../../shared/contract/browse.ts';
import type { DuplicateGroup } from '../../../shared/contract/duplicates.ts';
import { isGrey } from '../../compute/fingerprint/fingerprint.ts';
import { SUMMARY } from '../../indexing/identity/describer.ts';
import { motionHashes } from '../../library/livePhotos.ts';
import { videoIds } from '../../library/videos.ts';
import { collectGarbage } from '../collectGarbage.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { joinSets } from './algorithm/chains.ts';
import { report } from './algorithm/report.ts';
import { byCapture } from './algorithm/shots.ts';
import { Summaries } from './algorithm/summaries.ts';
import { Examiner, type Relations } from './examiner.ts';
import { decisionsByPhoto } from './keptTogether.ts';
import { identicalPhotos, offlinePhotos, photoCount, photosCodedAlike, userScores } from './records.ts';
import { ShotCache } from './shotCache.ts';
import { noteSymlinks } from './symlinks.ts';
import { Turns } from './turns.ts';

/** Examining so many leaves tens of megabytes of garbage, which should neither add to other work's nor stay. */
const MANY_PICTURES = 50_000;
/** The summaries, the index of keys, and the pairs that it finds. */
const WORKING_BYTES_PER_PICTURE = 1600;

const UNEXAMINED: Relations = { links: [], areFrames: () => false, isComplete: false };

/** Keeps the groups in step with the library. */
export class Finder {
  readonly #context: EngineContext;
  readonly #summaries = new Summaries();
  readonly #shots: ShotCache;
  readonly #examiner: Examiner;
  #relations = UNEXAMINED;
  /** Of the photos, when the shots were last read. */
  #revision = -1;
  /** How many photos the library had at the last examination. */
  #examinedAmong = 0;

  constructor(context: EngineContext) {
    const turns = new Turns(context);
    this.#context = context;
    this.#shots = new ShotCache(context.db, turns);
    this.#examiner = new Examiner(context, this.#summaries, this.#shots, turns);
  }

  /** Identical files are known by their hashes, so with `onlyExact` no picture is examined. */
  async find(filter: Filter, onlyExact = false): Promise<DuplicateGroup[]> {
    const { db, descriptors, scopeOf } = this.#context;
    const photos = photoCount(db);
    const areManyNew = !onlyExact && photos - this.#examinedAmong >= MANY_PICTURES;
    if (areManyNew) {
      // The workers start while the summaries load, when the engine leaves a core idle.
      this.#context.workers.warmUp();
      storesOf(this.#context).makeRoom(photos * WORKING_BYTES_PER_PICTURE);
      collectGarbage();
    }
    await descriptors.complete(SUMMARY);
    await this.#takeChanges();
    const identical = identicalPhotos(db);

    // Only the first of each set is examined, so a picture that is there a hundred times costs no more than another.
    const repeats = new Set(identical.flatMap((ids) => ids.slice(1)));
    // A poster says nothing of the rest of a video, so videos are duplicates only when identical.
    for (const id of videoIds(db)) repeats.add(id);
    const contents = Array.from(this.#summaries.ids.toSorted()).filter((id) => !repeats.has(id));
    const alike = joinSets([
      ...this.#summaries.samePixels(contents).filter(([id]) => this.#summaries.traits(id).detailCells > 0),
      ...photosCodedAlike(db).map((ids) => ids.filter((id) => this.#summaries.has(id) && !repeats.has(id))),
    ]);
    const shot = this.#shots.get;
    await this.#shots.load([...identical, ...alike].flat());
    const offline = offlinePhotos(db);
    await noteSymlinks(
      db,
      identical.flat().flatMap((id) => (offline.has(id) ? [] : shot(id))),
    );
    const samePixels = alike.flatMap((ids) => byCapture(ids.map(shot)));
    for (const ids of samePixels) for (const id of ids.slice(1)) repeats.add(id);
    if (!onlyExact && !this.#relations.isComplete) {
      this.#relations = await this.#examiner.examine(contents.filter((id) => !repeats.has(id)));
      this.#examinedAmong = photos;
      if (areManyNew) setImmediate(collectGarbage);
    }

    const { allowed } = scopeOf(filter);
    return report(
      { identical, samePixels, ...this.#relations, shot, isColour: this.isColour },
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

  /** What a photo of the last search's groups held. */
  hashOf(id: number): string {
    return this.#shots.get(id).hash;
  }

  /** A corrected date bears on the links as a new picture does. */
  async #takeChanges(): Promise<void> {
    // The examiner goes by the changes that this store has seen, so it must not be loaded anew.
    const stores = storesOf(this.#context);
    await stores.search(() => stores.get({ kind: SUMMARY, create: () => this.#summaries, isPermanent: true }));
    const changed = this.#summaries.takeChanged();
    const revision = this.#context.db.revision('photos');
    if (changed.size === 0 && revision === this.#revision) return;
    this.#relations = UNEXAMINED;
    this.#examiner.noteChanged(changed);
    this.#shots.forget(changed);
    await this.#shots.refresh();
    this.#revision = revision;
  }
}
