import type { CallName } from '../../shared/contract/index.ts';
import type { Describer } from '../indexing/describer.ts';
import type { Stage, StageSetup } from '../indexing/stages/stage.ts';
import type { FileOperation } from '../library/journal.ts';
import type { Table } from '../library/tables/table.ts';
import type { JobSet } from '../workers/jobs.ts';
import type { EngineContext, Handlers } from './context.ts';

/**
 * What a capability brings, as its `index.ts` declares it. The engine and the workers both read this, and each loads
 * only its own half: the engine must never load a decoder, and a worker starts sooner without the handlers.
 */
export interface Module {
  handlers(): Promise<(context: EngineContext) => Partial<Handlers<CallName>>>;
  /** What it does unasked. That starts with the engine behind a window, and after a command that has written. */
  upkeep?(): Promise<(context: EngineContext) => unknown>;
  /** What must follow from indexing before `index.run` answers. */
  afterIndexing?(context: EngineContext): Promise<void>;
  jobs?(): Promise<JobSet>;
  /** Those that it owns, parents first. A migration makes them. */
  tables?: readonly Table[];
  /** The kinds of operation that it journals. */
  fileOperations?: readonly FileOperation[];
  describers?: readonly Describer[];
  /** Background work of its own. */
  stage?(setup: StageSetup): Stage;
}
