import type { z } from 'zod';
import type { Topic } from '../topics.ts';
import { photoCalls } from './browse.ts';
import { duplicateCalls } from './duplicates.ts';
import { fileCalls } from './files.ts';
import { folderCalls } from './folders.ts';
import { libraryCalls, type Status } from './library.ts';
import { missingCalls } from './missing.ts';
import { modelCalls } from './models.ts';
import { organiseCalls } from './organise.ts';
import { spatialCalls } from './regions.ts';
import { searchCalls } from './searches.ts';
import { exampleCalls } from './similar.ts';

export const contract = {
  ...libraryCalls,
  ...folderCalls,
  ...missingCalls,
  ...photoCalls,
  ...fileCalls,
  ...organiseCalls,
  ...searchCalls,
  ...exampleCalls,
  ...spatialCalls,
  ...duplicateCalls,
  ...modelCalls,
};

export type CallName = keyof typeof contract;
export type Input<Name extends CallName> = z.input<(typeof contract)[Name]['input']>;
/** The input as a handler gets it: checked, with defaults filled in. */
export type CheckedInput<Name extends CallName> = z.output<(typeof contract)[Name]['input']>;
export type Output<Name extends CallName> = (typeof contract)[Name]['output'];

export type { Topic };

export type EngineEvent =
  | { type: 'status'; status: Status }
  | { type: 'changed'; topics: Topic[] }
  /** Something that happened on its own and that the user should know, such as a restart of the engine. */
  | { type: 'notice'; message: string };

/** The engine as every host, the window, the tests and the benchmarks see it. Failures reject with a `TesseraError`. */
export interface Client {
  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
  onEvent(listener: (event: EngineEvent) => void): () => void;
}
