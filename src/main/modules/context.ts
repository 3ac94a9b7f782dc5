import type { Filter } from '../../shared/contract/browse.ts';
import type { CallName, CheckedInput, EngineEvent, Output, TaskName, Topic } from '../../shared/contract/index.ts';
import type { Scope } from '../compute/scope.ts';
import type { Derived } from '../indexing/derived.ts';
import type { DescriptorAccess } from '../indexing/descriptorAccess.ts';
import type { Indexer } from '../indexing/indexer.ts';
import type { Pictures } from '../indexing/pictures.ts';
import type { Db } from '../library/db.ts';
import type { History } from '../library/history.ts';
import type { LibraryPaths } from '../library/libraryPaths.ts';
import type { Pool } from '../workers/pool.ts';

/** What a module's handlers are given. */
export interface EngineContext {
  mode: 'watch' | 'once';
  db: Db;
  libraryPaths: LibraryPaths;
  derived: Derived;
  /** Every edit by the user goes through it. */
  history: History;
  indexer: Indexer;
  /** For work that the user waits for. It never queues behind indexing. */
  workers: Pool;
  pictures: Pictures;
  descriptors: DescriptorAccess;
  /** The same object for the same filter until the library changes, so it can key a cache. */
  scopeOf(filter: Filter): Scope;
  /** Tells every process's window about a change that was not a write to the database. */
  announce(...topics: Topic[]): void;
  emit(event: EngineEvent): void;
  /** Moves one file to the system trash. Modules use `trashPhotos`. */
  trash(path: string): Promise<void>;
  /** For long work within a call that is no task, such as an undo that moves files. */
  runTask<Result extends object>(call: string, work: (task: RunningTask) => Promise<Result>): Promise<Result>;
  /** Runs before the database closes. */
  onClose(dispose: () => unknown): void;
  /** One instance of `make(context)` for each engine, made on first use: a store that several modules search. */
  shared<Part>(make: (context: EngineContext) => Part): Part;
}

/** What the handler of a task is given beside its input. */
export interface RunningTask {
  /** Once it is aborted, the handler finishes the step under way and answers with what it has done. */
  signal: AbortSignal;
  report(done: number, total: number): void;
}

export type Handlers<Name extends CallName> = {
  [Call in Name]: (
    input: CheckedInput<Call>,
    ...task: Call extends TaskName ? [RunningTask] : []
  ) => Output<Call> | Promise<Output<Call>>;
};

/** The handlers of all the calls in one file of the contract. */
export type HandlersOf<Calls> = Handlers<keyof Calls & CallName>;
