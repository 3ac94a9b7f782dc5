import type { FolderFilter } from '../../shared/contract/browse.ts';
import type { Progress } from '../../shared/contract/library.ts';
import { type ErrorData, toErrorData } from '../../shared/errors.ts';
import type { FileOperation } from '../library/journal.ts';
import { ProcessLock } from '../library/lock.ts';
import {
  acknowledgeWork,
  askForScan,
  awaitedWork,
  awaitWork,
  isScanDone,
  isWorkDone,
  lastScanAsked,
} from '../library/scanRequests.ts';
import { explainStorageFault } from '../library/storageFaults.ts';
import type { WorkerSetup } from '../workers/workerProcess.ts';
import { type Describer, needsModel } from './describer.ts';
import { FolderWatcher } from './scanning/folderWatcher.ts';
import { Scanner } from './scanning/scanner.ts';
import { DescribingStage } from './stages/describingStage.ts';
import { Meter } from './stages/meter.ts';
import { Pauses } from './stages/pauses.ts';
import { ReadingStage } from './stages/readingStage.ts';
import { Scheduler } from './stages/scheduler.ts';
import { SinglePass } from './stages/singlePass.ts';
import type { Stage, StageSetup } from './stages/stage.ts';
import { type Wait, Waiters } from './waiters.ts';

export interface IndexerSetup extends StageSetup {
  /** `watch` keeps the library up to date by itself. `once` works only while a caller waits. */
  mode: 'watch' | 'once';
  worker: WorkerSetup;
  pollMs: number;
  /** See `ProcessLock`. */
  lockHolder?: Int32Array;
  /** Whether a describer is to run unasked: it is a first one, or its model is installed. */
  isDue(describer: Describer): boolean;
  /** The modules' own stages. They read files, and run when the photos need no worker. */
  stages: readonly ((setup: StageSetup) => Stage)[];
  /** For settling a move of files that was cut off. */
  fileOperations: readonly FileOperation[];
  onProgress(): void;
}

const TICK_MS = 250;
/** The window gets its first photos on screen before the first scan takes the processors. */
const LAUNCH_MS = 1200;
const RETRY_AFTER_HALT_MS = 15_000;

/** Decides what background work runs, in which process, and tells how far it is. */
export class Indexer {
  readonly #setup: IndexerSetup;
  readonly #lock: ProcessLock;
  readonly #scanner: Scanner;
  readonly #scheduler: Scheduler;
  readonly #singlePass: SinglePass;
  readonly #reading: ReadingStage;
  readonly #describing: DescribingStage[];
  readonly #ofModules: Stage[];
  readonly #meters = new Map<Stage, Meter>();
  readonly #notedAt = new Map<Stage, number>();
  readonly #paused: Pauses;
  readonly #waiters = new Waiters();
  readonly #ticker: NodeJS.Timeout;
  #folderWatcher: FolderWatcher | undefined;
  #due: Stage[] = [];
  #servedTicket = 0;
  #resumedFor = 0;
  #halt: { error: ErrorData; at: number } | undefined;

  constructor(setup: IndexerSetup) {
    this.#setup = setup;
    this.#lock = new ProcessLock(setup.libraryPaths.lock, setup.lockHolder);
    this.#paused = new Pauses(setup.db, setup.mode);
    this.#singlePass = new SinglePass({ mode: setup.mode, describers: () => this.#runnableModels() });
    this.#reading = new ReadingStage(setup, this.#singlePass);
    this.#describing = setup.derived.describers.map((describer) => new DescribingStage(setup, describer));
    this.#ofModules = setup.stages.map((make) => make(setup));
    const onFailure = (error: unknown) => this.#stopWork(error);
    const onProgress = () => this.#guard(() => this.#advance());
    this.#scanner = new Scanner({ ...setup, onProgress, onFailure });
    this.#scheduler = new Scheduler({
      db: setup.db,
      capacity: setup.pool.capacity,
      stages: () => this.#runnable(),
      onProgress,
      onHalt: onFailure,
    });
    const startsAt = Date.now() + (setup.mode === 'watch' ? LAUNCH_MS : 0);
    this.#ticker = setInterval(() => (this.#lock.held || Date.now() >= startsAt) && this.#tick(), TICK_MS);
  }

  get scanning(): boolean {
    return this.#scanner.busy;
  }

  get notices(): string[] {
    const halt = this.#halt ? [`Indexing has stopped. ${this.#halt.error.message}`] : [];
    return [
      ...halt,
      ...this.#describing.flatMap(({ failure }) => failure?.message ?? []),
      ...(this.#folderWatcher?.notices ?? []),
    ];
  }

  progress(): Progress[] {
    const stages = new Set([
      this.#reading,
      ...this.#due,
      ...this.#waiters.urgentStages,
      ...this.#waiters.stagesNeedingLock,
    ]);
    return [...stages].flatMap((stage) => {
      const meter = this.#meters.get(stage) ?? new Meter();
      this.#meters.set(stage, meter);
      const remaining = this.#refreshed(stage).remaining(!this.#worksOn(stage));
      const measured = meter.measure(remaining, this.#paused.has(stage.name));
      return remaining > 0 ? { stage: stage.name, label: stage.label, ...measured } : [];
    });
  }

  /** Has the disk looked at, by whichever process indexes. */
  requestScan(): void {
    askForScan(this.#setup.db);
    this.#tick();
  }

  /** Scans, then waits for the first stage and for the due describers that `includes` accepts. */
  run(includes: (describer: Describer) => boolean): Promise<void> {
    this.restart();
    const wanted = this.#describing.filter(({ describer }) => this.#setup.isDue(describer) && includes(describer));
    return this.#waitFor([this.#reading, ...wanted, ...this.#ofModules], askForScan(this.#setup.db));
  }

  /** Builds a describer's missing descriptors ahead of all other work. */
  async complete(describer: Describer): Promise<void> {
    const stages = this.#describing.filter((stage) => stage.describer === describer);
    for (const stage of stages) if (stage.failure) stage.reset();
    if (!stages.every((stage) => stage.isDone())) await this.#waitFor(stages);
  }

  /** Each stage takes what is on screen first. The stages keep their order, so no thumbnail waits for a model. */
  prefer(pictureKeys: readonly string[], folder?: FolderFilter): void {
    this.#reading.prefer(folder);
    for (const stage of this.#describing) stage.prefer(pictureKeys);
  }

  setPaused(stage: string, paused: boolean): void {
    const isOfModel = this.#setup.derived.describers.some((each) => each.name === stage && needsModel(each));
    this.#paused.set(stage, paused, isOfModel);
    this.#advance();
  }

  /** Tries again whatever has been given up, as after a model has been installed or space freed. */
  restart(): void {
    this.#singlePass.reset();
    for (const stage of this.#describing) if (stage.failure || this.#halt) stage.reset();
    if (!this.#halt) return;
    this.#halt = undefined;
    for (const stage of [this.#reading, ...this.#ofModules]) stage.reset();
    this.#scheduler.resume();
    if (this.#lock.held) this.#scanner.scanEverything();
  }

  async close(): Promise<void> {
    clearInterval(this.#ticker);
    this.#scheduler.stop();
    this.#waiters.settle(() => ({ code: 'engine-stopped', message: 'Tessera is closing.' }));
    await Promise.all([this.#scanner.stop(), this.#folderWatcher?.stop(), this.#setup.pool.close()]);
    this.#lock.release();
  }

  #waitFor(stages: Stage[], ticket?: number): Promise<void> {
    const done = this.#waiters.add({ stages, ticket });
    this.#tick();
    return done;
  }

  #runnable(): Stage[] {
    const background = this.#lock.held ? [...this.#waiters.stagesNeedingLock, ...this.#due] : [];
    return [...new Set([...this.#waiters.urgentStages, ...background])].filter(({ name }) => !this.#paused.has(name));
  }

  #runnableModels(): string[] {
    const runnable = this.#runnable();
    return this.#describing
      .filter((stage) => needsModel(stage.describer) && !stage.failure && runnable.includes(stage))
      .map(({ name }) => name);
  }

  #worksOn(stage: Stage): boolean {
    return this.#lock.held || this.#runnable().includes(stage);
  }

  /** Where another process does the work, this one's notes on it go stale. */
  #refreshed(stage: Stage): Stage {
    if (stage === this.#reading || this.#worksOn(stage)) return stage;
    const revision = this.#setup.db.revision('descriptors');
    if (this.#notedAt.get(stage) !== revision) stage.reset();
    this.#notedAt.set(stage, revision);
    return stage;
  }

  /** For work that timers start, where nobody else would catch an error. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#stopWork(error);
    }
  }

  #tick(): void {
    const { db, mode, isDue } = this.#setup;
    this.#guard(() => {
      if (this.#halt && mode === 'watch' && Date.now() - this.#halt.at > RETRY_AFTER_HALT_MS) this.restart();
      const needsLock = mode === 'watch' || this.#waiters.stagesNeedingLock.length > 0;
      if (needsLock && !this.#lock.held && this.#lock.tryToTake()) this.#takeCharge();
      if (this.#lock.held && lastScanAsked(db) > this.#servedTicket) {
        this.#servedTicket = lastScanAsked(db);
        this.#scanner.scanEverything();
      }
      if (mode === 'watch')
        this.#due = [
          this.#reading,
          ...this.#ofModules.filter(({ isEarly }) => isEarly),
          ...this.#describing.filter(({ describer }) => isDue(describer)),
          ...this.#ofModules.filter(({ isEarly }) => !isEarly),
        ];
      this.#advance();
      if (mode === 'watch' && this.#lock.held) this.#serveOtherProcess();
    });
  }

  /** A command that waits for the app must not wait for ever on what is paused here, or has failed. */
  #serveOtherProcess(): void {
    const { db } = this.#setup;
    const ticket = awaitedWork(db);
    if (ticket === undefined) return;
    if (ticket > this.#resumedFor) this.#paused.set(this.#reading.name, false, false);
    this.#resumedFor = ticket;
    const isIdle = () => this.#reading.isDone() && this.#runnable().every((stage) => stage.isDone());
    if (isScanDone(db, ticket) && isIdle()) acknowledgeWork(db, ticket);
  }

  #takeCharge(): void {
    const { db, mode, libraryPaths, worker, pollMs } = this.#setup;
    for (const stage of this.#describing) if (!this.#runnable().includes(stage)) stage.reset();
    this.#scanner.scanEverything();
    if (mode === 'watch')
      this.#folderWatcher ??= new FolderWatcher({
        db,
        libraryFolder: libraryPaths.folder,
        worker,
        scanner: this.#scanner,
        pollMs,
      });
  }

  #advance(): void {
    if (!this.#scanner.busy) this.#folderWatcher?.refresh();
    this.#waiters.settle((wait) => this.#verdictOn(wait));
    this.#scheduler.wake();
    if (this.#setup.mode === 'once' && this.#waiters.isEmpty && !this.#scanner.busy) this.#lock.release();
    this.#setup.onProgress();
  }

  #verdictOn(wait: Wait): 'done' | 'waiting' | ErrorData {
    this.#waitForOtherProcess(wait);
    const { stages, ticket } = wait;
    if (this.#halt) return this.#halt.error;
    const isScanned = ticket === undefined || isScanDone(this.#setup.db, ticket);
    // A stage that has failed is done, and must not cost the others their work.
    if (!(isScanned && stages.every((stage) => this.#refreshed(stage).isDone()))) return 'waiting';
    const failure = this.#describing.find((stage) => stages.includes(stage) && stage.failure)?.failure;
    return failure ?? 'done';
  }

  /** What the app leaves undone is then done here, or fails here with its reason. Describing needs no lock. */
  #waitForOtherProcess(wait: Wait): void {
    const { db, mode } = this.#setup;
    if (mode === 'watch' || this.#lock.held || wait.ticket === undefined) return;
    awaitWork(db, wait.ticket);
    if (!isWorkDone(db, wait.ticket)) return;
    wait.stages = this.#describing.filter((stage) => wait.stages.includes(stage));
    wait.ticket = undefined;
  }

  #stopWork(cause: unknown): void {
    const error = toErrorData(explainStorageFault(cause, this.#setup.libraryPaths));
    this.#halt = { error, at: Date.now() };
    this.#scheduler.stop();
    this.#waiters.settle(() => error);
    try {
      this.#setup.onProgress();
    } catch {
      // The fault that stopped the work can hide the status too. The next call reports it.
    }
  }
}
