import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { ModelName, ModelStatus } from '../../../shared/contract/models.ts';
import { TesseraError, toErrorData } from '../../../shared/errors.ts';
import { ProcessLock } from '../../library/lock.ts';
import { CATALOGUE, downloadBytes, isInstalled } from '../../models/catalogue.ts';
import { type Installation, install, uninstall } from '../../models/install.ts';
import type { EngineContext } from '../context.ts';

type InstallProgress = Pick<ModelStatus, 'state' | 'receivedBytes' | 'message'>;
type InstallSource = Pick<Installation, 'from' | 'proxy'>;

const ABSENT: InstallProgress = { state: 'absent', receivedBytes: 0, message: null };
const REPORT_EVERY_MS = 200;
const PREPARE_TIMEOUT_MS = 20 * 60_000;

/** Installs and removes one model, and tells how that is going. */
class Installer {
  readonly #context: EngineContext;
  readonly #model: ModelName;
  #progress = ABSENT;
  #reportedAt = 0;
  #underWay: { done: Promise<void>; cancel: AbortController } | undefined;
  /** Installations and removals take turns. */
  readonly #queue = pLimit(1);

  constructor(context: EngineContext, model: ModelName) {
    this.#context = context;
    this.#model = model;
    context.onClose(() => this.#underWay?.cancel.abort(new TesseraError('engine-stopped', 'Tessera is closing.')));
  }

  get #isInstalled(): boolean {
    return isInstalled(this.#context.libraryPaths.models, this.#model);
  }

  status(): ModelStatus {
    const { title, licence } = CATALOGUE[this.#model];
    const bytes = downloadBytes(CATALOGUE[this.#model]);
    const progress: InstallProgress = this.#isInstalled
      ? { ...ABSENT, state: 'installed', receivedBytes: bytes }
      : this.#progress;
    return { model: this.#model, title, licence, downloadBytes: bytes, ...progress };
  }

  /** A second call joins the installation that is under way. */
  install(source: InstallSource): Promise<void> {
    if (!this.#underWay) {
      const cancel = new AbortController();
      const done = this.#queue(() => (this.#isInstalled ? undefined : this.#install(source, cancel.signal))).finally(
        () => {
          if (this.#underWay?.cancel === cancel) this.#underWay = undefined;
        },
      );
      this.#underWay = { done, cancel };
    }
    return this.#underWay.done;
  }

  remove(): Promise<void> {
    const cancel = this.#underWay?.cancel;
    this.#underWay = undefined;
    cancel?.abort(new TesseraError('download-failed', 'The installation was cancelled.'));
    // Its caller hears of that before the files are gone, and must not take it for a failure.
    if (cancel) this.#report(ABSENT);
    return this.#queue(async () => {
      await this.#exclusively(() => uninstall(this.#context.libraryPaths.models, this.#model));
      this.#announceChange();
    });
  }

  async #install({ from, proxy }: InstallSource, signal: AbortSignal): Promise<void> {
    const { libraryPaths, workers } = this.#context;
    const name = this.#model;
    this.#report({ ...ABSENT, state: from ? 'preparing' : 'downloading' });
    try {
      // Nobody should wait for a download that cannot be used.
      await workers.run('checkRuntime', {});
      await this.#exclusively(() =>
        install({
          modelsFolder: libraryPaths.models,
          name,
          model: CATALOGUE[name],
          from,
          proxy,
          signal,
          onProgress: (receivedBytes) => this.#report({ receivedBytes }),
          prepare: (from, to) => {
            this.#report({ state: 'preparing', receivedBytes: downloadBytes(CATALOGUE[name]) });
            return workers.run('prepareModel', { model: name, from, to }, { timeoutMs: PREPARE_TIMEOUT_MS });
          },
        }),
      );
    } catch (error) {
      signal.throwIfAborted();
      const { code, message } = toErrorData(error);
      this.#report({ state: code === 'model-missing' ? 'unsupported' : 'failed', message });
      throw error;
    }
    this.#announceChange();
  }

  /** The app and the command line share the folder. */
  async #exclusively(work: () => Promise<void>): Promise<void> {
    const { models } = this.#context.libraryPaths;
    mkdirSync(models, { recursive: true });
    const lock = new ProcessLock(join(models, `${this.#model}.lock`));
    if (!lock.tryToTake()) {
      throw new TesseraError(
        'conflict',
        `Another Tessera is installing ${CATALOGUE[this.#model].title}. Wait for it to finish.`,
      );
    }
    await work().finally(() => lock.release());
  }

  #report(change: Partial<InstallProgress>): void {
    this.#progress = { ...this.#progress, ...change };
    if (!change.state && Date.now() - this.#reportedAt < REPORT_EVERY_MS) return;
    this.#reportedAt = Date.now();
    // Not announced: that is a write, and progress must be told on a full disk too.
    this.#context.emit({ type: 'changed', topics: ['models'] });
  }

  #announceChange(): void {
    this.#progress = ABSENT;
    this.#context.indexer.restart();
    this.#context.announce('models');
  }
}

export const installersOf = (context: EngineContext): Record<ModelName, Installer> => ({
  subject: new Installer(context, 'subject'),
  words: new Installer(context, 'words'),
  faces: new Installer(context, 'faces'),
});
