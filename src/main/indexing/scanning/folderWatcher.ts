import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Db } from '../../library/db.ts';
import { listMounts } from '../../library/directories.ts';
import { listRoots } from '../../library/folders.ts';
import { subpathWithin } from '../../library/subpaths.ts';
import { WorkerProcess, type WorkerSetup } from '../../workers/workerProcess.ts';
import { driveOf, stateOfFolder } from './drives.ts';
import type { Scanner } from './scanner.ts';
import type { WatchReport, WatchRequest } from './watch.ts';

export interface FolderWatcherSetup {
  db: Db;
  libraryFolder: string;
  worker: WorkerSetup;
  scanner: Scanner;
  /** How often a folder that cannot be watched is scanned. */
  pollMs: number;
}

const DRIVE_CHECK_MS = 1000;
/** Watchers miss things, as when the system's queue overflows. A watched folder is scanned every so many polls. */
const POLLS_PER_SAFETY_SCAN = 30;
const WATCH_LIMIT_CODES = ['ENOSPC', 'EMFILE'];

/** Notices changes on disk while the app is open: by watching, by polling where that fails, and drives that come and go. */
export class FolderWatcher {
  readonly #setup: FolderWatcherSetup;
  /** Why each polled folder is not simply watched. */
  readonly #unwatched = new Map<string, string>();
  #driveStates = new Map<string, string>();
  readonly #timers: NodeJS.Timeout[];
  /** These are not watched, and photos may be copied back into one that is there but holds none. */
  #offline: string[] = [];
  #watcher: WorkerProcess | undefined;
  #watched = '[]';
  #polls = 0;
  readonly #checks = pLimit(1);
  #stopped = false;

  constructor(setup: FolderWatcherSetup) {
    this.#setup = setup;
    this.#timers = [
      setInterval(() => this.#checks.activeCount === 0 && this.#checks(() => this.#checkDrives()), DRIVE_CHECK_MS),
      setInterval(() => this.#poll(), setup.pollMs),
    ];
  }

  get notices(): string[] {
    return [...new Set(this.#unwatched.values())];
  }

  /** Watches exactly the folders that are in the library and online. */
  refresh(): void {
    const { db, libraryFolder, worker } = this.#setup;
    const roots = listRoots(db);
    const online = roots.filter((root) => root.online);
    this.#offline = roots.flatMap((root) => (root.online ? [] : root.path));
    const watched = JSON.stringify(online.map(({ id, path }) => [path, listMounts(db, id)]));
    if (this.#stopped || watched === this.#watched) return;
    this.#watched = watched;
    this.#unwatched.clear();
    void this.#watcher?.stop();
    if (online.length === 0) return;

    const request: WatchRequest = { roots: online.map(({ path }) => path), libraryFolder };
    const watcher = new WorkerProcess(worker);
    const onReport = (report: WatchReport) => this.#receive(report);
    this.#watcher = watcher;
    watcher.run('watchFolders', request, { timeoutMs: Number.POSITIVE_INFINITY, onReport }).catch(() => {
      // The next check of the drives starts another.
      if (this.#watcher === watcher && this.#watched === watched) this.#watched = 'lost';
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    for (const timer of this.#timers) clearInterval(timer);
    await this.#watcher?.stop();
  }

  async #receive(report: WatchReport): Promise<void> {
    const { root } = report;
    const { scanner } = this.#setup;
    const minute = 'Tessera looks for changes there every minute instead.';
    if (report.type === 'changed') {
      scanner.scan(
        root,
        report.directories.map((path) => subpathWithin(root, path) ?? ''),
      );
    } else if (report.type === 'ready') {
      // The drives are noted first, or one that was swapped just after this scan would pass for the one that it saw.
      await this.#checks(() => this.#checkDrives());
      if (this.#stopped) return;
      // Covers the time between the first scan and the last watch being set.
      scanner.scan(root, 'all');
      if ((await driveOf(root)).remote)
        this.#unwatched.set(root, `A network drive does not announce changes. ${minute}`);
    } else if (WATCH_LIMIT_CODES.includes(report.code)) {
      this.#unwatched.set(root, `The system’s limit on watched folders has been reached. ${minute}`);
    } else if (report.code !== 'ELOOP') {
      this.#unwatched.set(root, `Part of ${root} cannot be watched (${report.code}). ${minute}`);
    }
  }

  #poll(): void {
    const { scanner } = this.#setup;
    if (++this.#polls % POLLS_PER_SAFETY_SCAN === 0) scanner.scanEverything();
    else for (const root of [...this.#unwatched.keys(), ...this.#offline]) scanner.scan(root, 'all');
  }

  /** Mounting and unmounting send no events. */
  async #checkDrives(): Promise<void> {
    const { db, scanner } = this.#setup;
    try {
      this.refresh();
      const drives = listRoots(db).flatMap(({ id, path: root, online }) => [
        { root, path: root, online: Boolean(online) },
        ...listMounts(db, id).map(({ subpath, drive }) => ({
          root,
          path: join(root, subpath),
          online: drive !== 'away',
        })),
      ]);
      const earlier = this.#driveStates;
      this.#driveStates = new Map();
      for (const { root, path, online } of drives) {
        const { contents, identity } = await stateOfFolder(path);
        const [before, state] = [earlier.get(path), `${contents} ${identity} ${online}`];
        this.#driveStates.set(path, state);
        const isAsKnown = online === (contents === 'filled');
        if (before ? state !== before : !isAsKnown) scanner.scan(root, 'all');
      }
    } catch {
      // A fault of the database is reported by the indexer's own checks.
    }
  }
}
