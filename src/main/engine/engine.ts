import { realpathSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import type { Client, Output } from '../../shared/contract/index.ts';
import { TesseraError, toErrorData } from '../../shared/errors.ts';
import type { PictureKind } from '../../shared/pictures.ts';
import { reasonFor } from '../../shared/reasons.ts';
import { makeFolder } from '../disk/makeFolder.ts';
import { Derived } from '../indexing/derived.ts';
import { isDue } from '../indexing/describer.ts';
import { DescriptorAccess } from '../indexing/descriptorAccess.ts';
import { Indexer } from '../indexing/indexer.ts';
import { Pictures } from '../indexing/pictures.ts';
import type { Db } from '../library/db.ts';
import { History } from '../library/history.ts';
import { recoverOperations } from '../library/journal.ts';
import { type LibraryPaths, libraryPathsIn } from '../library/libraryPaths.ts';
import { openDatabase } from '../library/open.ts';
import { copyForReading, whyReadOnly } from '../library/readOnly.ts';
import { scopeCache } from '../library/scopes.ts';
import { explainStorageFault } from '../library/storageFaults.ts';
import { declareTables } from '../library/tables/declared.ts';
import type { Table } from '../library/tables/table.ts';
import type { EngineContext, RunningTask } from '../modules/context.ts';
import { Pool, type PoolSetup } from '../workers/pool.ts';
import { dispatch } from './dispatch.ts';
import { Events } from './events.ts';
import { handlerLoader } from './handlers.ts';
import { describers, fileOperations, moduleTables, stages } from './modules.ts';
import { type PictureFile, pictureFiles } from './pictureFiles.ts';
import { statusReader } from './status.ts';
import { tasksOf } from './tasks.ts';
import { watcherScript, workerScript } from './workerScript.ts';

export interface EngineOptions {
  libraryFolder: string;
  /** `watch` scans, watches and indexes in the background. `once` does nothing unasked. */
  mode: 'watch' | 'once';
  /** The Node that runs the workers, where this process is Electron. */
  nodePath?: string;
  getWorker?: PoolSetup['getWorker'];
  trash?(path: string): Promise<void>;
  /** How many processors to use. By default, all. */
  processors?: number;
  /** How long a worker may spend on one file before it counts as hung. */
  jobTimeoutMs?: number;
  /** How often a folder that cannot be watched is scanned. */
  pollMs?: number;
  /** Shared with the engines before and after this one in the process. See `ProcessLock`. */
  lockHolder?: Int32Array;
  onStatement?(): void;
  /** The tables beside the library's own. By default, those of the modules. */
  tables?: readonly Table[];
}

export interface Engine extends Client {
  picture(kind: PictureKind, id: string): Promise<PictureFile>;
  close(): Promise<void>;
}

/** A worker that decodes a large HEIC or RAW can take this much. */
const WORKER_BYTES = 1_000_000_000;

async function systemTrash(path: string): Promise<void> {
  await (await import('trash')).default(path, { glob: false });
}

function openLibraryPaths(libraryFolder: string): LibraryPaths {
  try {
    makeFolder(libraryFolder, 0o700);
    return libraryPathsIn(realpathSync.native(libraryFolder));
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code === 'EEXIST' ? 'It is not a folder.' : reasonFor(error);
    throw new TesseraError('invalid-input', `The library cannot be kept in ${libraryFolder}. ${reason}`);
  }
}

function toTesseraError(cause: unknown, libraryPaths: LibraryPaths): TesseraError {
  const { code, message } = toErrorData(explainStorageFault(cause, libraryPaths));
  return Object.assign(new TesseraError(code, message), { cause });
}

function openLibrary(libraryFolder: string) {
  const original = openLibraryPaths(libraryFolder);
  const reason = whyReadOnly(original);
  const { libraryPaths, removeCopy } = reason ? copyForReading(original, reason) : { libraryPaths: original };
  let db: Db | undefined;
  function closeLibrary(): void {
    db?.connection.close();
    removeCopy?.();
  }
  try {
    db = openDatabase(libraryPaths);
    // Before any scan, which would otherwise judge a half-done operation.
    if (!libraryPaths.readOnly) recoverOperations(db, fileOperations);
    return { libraryPaths, db, derived: new Derived(db, libraryPaths, describers), closeLibrary };
  } catch (error) {
    closeLibrary();
    throw toTesseraError(error, libraryPaths);
  }
}

export function openEngine(options: EngineOptions): Engine {
  const { nodePath = process.execPath, trash = systemTrash, jobTimeoutMs: timeoutMs, pollMs = 60_000 } = options;
  const { libraryPaths, db, derived, closeLibrary } = openLibrary(options.libraryFolder);
  db.onStatement = options.onStatement;
  declareTables(db, options.tables ?? moduleTables);
  const mode = libraryPaths.readOnly ? 'once' : options.mode;
  const worker = { nodePath, script: workerScript, getWorker: options.getWorker };
  const processes = Math.max(
    1,
    Math.min(options.processors ?? availableParallelism(), Math.floor(totalmem() / WORKER_BYTES / 2)),
  );
  const workers = new Pool({ ...worker, timeoutMs, processes: Math.min(2, processes), jobsEach: 4, idleMs: 300_000 });
  const pool = new Pool({
    ...worker,
    timeoutMs,
    processes,
    jobsEach: 2,
    idleMs: 20_000,
    lowPriority: mode === 'watch',
  });
  const indexer = new Indexer({
    ...{ db, libraryPaths, derived, pool, mode, pollMs, stages, fileOperations },
    worker: { nodePath, script: watcherScript },
    lockHolder: options.lockHolder,
    isDue: (describer) => isDue(describer, libraryPaths.models),
    onProgress: () => events.publishWhenDue(),
  });

  const disposers: (() => unknown)[] = [];
  const parts = new Map<unknown, unknown>();
  const context: EngineContext = {
    ...{ mode, db, libraryPaths, derived, indexer, workers, trash },
    history: new History(db),
    pictures: new Pictures({ db, libraryPaths, derived, workers }),
    descriptors: new DescriptorAccess({ db, libraryPaths, derived, indexer, workers }),
    scopeOf: scopeCache(db),
    announce(...topics) {
      db.write(topics, () => {});
      events.publishNow();
    },
    emit: (event) => events.emit(event),
    runTask: <Result extends object>(call: string, work: (task: RunningTask) => Promise<Result>) =>
      context.shared(tasksOf).run(call, undefined, work) as Promise<Result>,
    onClose: (dispose) => void disposers.push(dispose),
    shared<Part>(make: (context: EngineContext) => Part) {
      if (!parts.has(make)) parts.set(make, make(context));
      return parts.get(make) as Part;
    },
  };
  const events = new Events(db, context.shared(statusReader));
  const handlers = handlerLoader(context);
  const findPicture = pictureFiles(context);

  let closing: Promise<void> | undefined;
  async function answer<Value>(work: () => unknown): Promise<Value> {
    if (closing) throw new TesseraError('engine-stopped', 'Tessera is closing.');
    try {
      return (await work()) as Value;
    } catch (cause) {
      throw toTesseraError(cause, libraryPaths);
    }
  }

  async function close(): Promise<void> {
    await Promise.all([context.shared(tasksOf).close(), indexer.close()]);
    try {
      await handlers.beforeClosing();
      for (const dispose of disposers) await dispose();
    } finally {
      await workers.close();
      closeLibrary();
    }
  }

  return {
    call: (name, input) =>
      answer<Output<typeof name>>(async () => {
        const writes = db.writes;
        const output = await dispatch(context, await handlers.including(name), name, input);
        if (name === 'status') events.forgetStatus();
        if (db.writes !== writes && !closing) events.publishNow();
        return output;
      }),
    onEvent: (listener) => events.subscribe(listener),
    picture: (kind, id) => answer(() => findPicture(kind, id)),
    close: () => (closing ??= close()),
  };
}
