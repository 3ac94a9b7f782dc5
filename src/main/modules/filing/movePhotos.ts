// Carries out a plan, a batch of shots at a time.
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { setImmediate as turn } from 'node:timers/promises';
import type { FileFailure } from '../../../shared/contract/files.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { removeAbandonedFiles } from '../../disk/temporaryFiles.ts';
import { assertStillAtPath } from '../../indexing/identity/stillAtPath.ts';
import { beginOperation } from '../../library/journal.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { pathOfDirectory } from './directories.ts';
import { codeOf } from './files.ts';
import { beginMove, endMove } from './journalled.ts';
import { Listings } from './listings.ts';
import { mapPaced } from './naming/paced.ts';
import { numberer, type Planned, plan, shotAfter, staysPut } from './naming/plan.ts';
import type { Wish } from './naming/shot.ts';
import { moving } from './operation.ts';
import { recordShots } from './records.ts';
import { LeftHalfDone, moveFiles, type Step, stepOf } from './steps.ts';

/** A batch costs one sync of the journal, and its photos cannot be opened until it is recorded. */
const BATCH_SHOTS = 100;
const BATCH_BYTES = 500e6;
/** A pass frees the names that the next one gives. Further ones follow only where another program took a name. */
const MAX_PASSES = 4;

interface Job extends Planned {
  /** It goes to a name with a number first, because a file that has yet to leave has its own. */
  isDetour: boolean;
  steps: Step[];
}

const driveOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.dev;

export class PhotoMover {
  /** Names what it records in `last_moves`. */
  readonly run = randomUUID();
  readonly failures: FileFailure[] = [];
  /** How many photos and videos have left their path. */
  changed = 0;
  changedVideos = 0;
  readonly #context: EngineContext;
  readonly #task: RunningTask;
  /** Those that have moved once already. They are finished even after a cancel. */
  readonly #underWay = new WeakSet<Wish['shot']>();
  /** Of each directory that files go to. A drive that is unplugged may leave a folder on another at its path. */
  readonly #drives = new Map<string, number | undefined>();
  #done = 0;
  #total = 0;

  constructor(context: EngineContext, task: RunningTask) {
    this.#context = context;
    this.#task = task;
  }

  /**
   * Every move goes to a name that is free at that moment, so that any moment is safe to stop at. Photos that swap
   * names therefore take two passes.
   */
  async move(wishes: Wish[], listings: Listings): Promise<void> {
    for (const path of new Set((await mapPaced(wishes, ({ targets }) => targets.map(pathOfDirectory))).flat())) {
      await turn();
      this.#drives.set(path, driveOf(path));
      removeAbandonedFiles(path);
    }
    this.#total = wishes.length;
    this.#task.report(0, this.#total);
    let left = await this.#pass(wishes, listings);
    for (let pass = 1; left.length > 0 && pass < MAX_PASSES; pass++)
      left = await this.#pass(left, new Listings(this.#context.db));
    for (const wish of left) if (!this.#underWay.has(wish.shot)) this.#fail(wish, 'Its new name is taken.');
  }

  async #pass(wishes: Wish[], listings: Listings): Promise<Wish[]> {
    const [final, present] = [listings.takenNames(), listings.takenNames()];
    const detourFor = numberer(present, final);
    const again: Wish[] = [];
    let batch: Job[] = [];
    let bytes = 0;
    for (const planned of await plan(wishes, final)) {
      if (this.#isCancelled(planned)) continue;
      if (planned.transfers.every(staysPut)) {
        this.#finish();
        continue;
      }
      const isDetour = !present.areFree(planned.transfers, planned);
      const job = await this.#prepare(isDetour ? detourFor(planned) : planned, isDetour);
      if (!job) continue;
      batch.push(job);
      bytes += job.steps.reduce((sum, { source }) => sum + source.bytes, 0);
      if (batch.length < BATCH_SHOTS && bytes < BATCH_BYTES) continue;
      again.push(...(await this.#runBatch(batch)));
      [batch, bytes] = [[], 0];
    }
    return batch.length > 0 ? [...again, ...(await this.#runBatch(batch))] : again;
  }

  async #prepare(planned: Planned, isDetour: boolean): Promise<Job | undefined> {
    try {
      const steps = planned.transfers.map(stepOf);
      for (const { photo } of steps) if (photo) await assertStillAtPath(this.#context, photo.id);
      return { ...planned, isDetour, steps };
    } catch (error) {
      this.#fail(planned, reasonFor(error));
      return undefined;
    }
  }

  /** Returns the wishes that need another pass. */
  async #runBatch(jobs: Job[]): Promise<Wish[]> {
    const { db } = this.#context;
    const { run } = this;
    const entry = beginMove(db, { kind: 'shots', run, shots: jobs.map(({ steps }) => steps) });
    const [moved, halfDone]: Step[][][] = [[], []];
    const again: Wish[] = [];
    for (const job of jobs) {
      await turn();
      if (this.#isCancelled(job)) continue;
      const { shot, targets, isReturn } = job;
      const signal = this.#underWay.has(shot) ? new AbortController().signal : this.#task.signal;
      try {
        if (targets.map(pathOfDirectory).some((path) => driveOf(path) !== this.#drives.get(path)))
          throw new Error('The folder that it was to go to has gone. Is its drive connected?');
        this.failures.push(...(await moveFiles(job.steps, signal)));
      } catch (error) {
        if (error instanceof LeftHalfDone) halfDone.push(job.steps);
        if (codeOf(error) === 'EEXIST') again.push({ shot, targets, isReturn });
        else if (error !== signal.reason) this.#fail(job, reasonFor(error));
        continue;
      }
      moved.push(job.steps);
      if (!this.#underWay.has(shot)) {
        this.changed += shot.photos;
        this.changedVideos += shot.videos;
      }
      if (!job.isDetour) {
        this.#finish();
        continue;
      }
      const halfway = shotAfter(job);
      this.#underWay.add(halfway);
      again.push({ shot: halfway, targets, isReturn });
    }
    endMove(db, entry, () => {
      recordShots(db, moved, run);
      if (halfDone.length > 0) beginOperation(db, moving, { kind: 'shots', run, shots: halfDone });
    });
    return again;
  }

  #isCancelled({ shot }: Wish): boolean {
    return this.#task.signal.aborted && !this.#underWay.has(shot);
  }

  #finish(): void {
    this.#task.report(++this.#done, this.#total);
  }

  #fail({ shot }: Wish, reason: string): void {
    this.failures.push({ path: pathOf(shot.pictures[0].at), reason });
    this.#finish();
  }
}
