import type { Client } from '../../../shared/contract/index.ts';

/** A command's answer, for scripts and for people. */
export interface Report {
  json: unknown;
  lines(): string[];
  /** What is left undone. The answer is printed all the same, and the command exits with 1. */
  failure?: string;
}

export interface CommandContext {
  libraryFolder(): string;
  /** Otherwise only a report's lines are printed, and what else its JSON would hold need not be read. */
  wantsJson(): boolean;
  /** Makes a command's action from a function that asks the engine and gives a report. */
  answer<Args extends unknown[]>(
    ask: (engine: Client, ...args: Args) => Promise<Report>,
  ): (...args: Args) => Promise<void>;
}
