import type { z } from 'zod';
import type { Topic } from '../topics.ts';
import { albumsCalls } from './albums.ts';
import { backupsCalls } from './backups.ts';
import { browseCalls } from './browse.ts';
import { canvasCalls } from './canvas.ts';
import { correctionsCalls } from './corrections.ts';
import { cullingCalls } from './culling.ts';
import { duplicatesCalls } from './duplicates.ts';
import { filesCalls } from './files.ts';
import { filingCalls } from './filing.ts';
import { findingCalls } from './finding.ts';
import { foldersCalls } from './folders.ts';
import { ingestCalls } from './ingest.ts';
import { libraryCalls, type Status } from './library.ts';
import { missingCalls } from './missing.ts';
import { modelsCalls } from './models.ts';
import { momentsCalls } from './moments.ts';
import { organiseCalls } from './organise.ts';
import { peopleCalls } from './people.ts';
import { pilesCalls } from './piles.ts';
import { placesCalls } from './places.ts';
import { regionsCalls } from './regions.ts';
import { searchesCalls } from './searches.ts';
import { sidecarsCalls } from './sidecars.ts';
import { similarCalls } from './similar.ts';
import { suggestionsCalls } from './suggestions.ts';
import { type Task, tasksCalls } from './tasks.ts';
import { videosCalls } from './videos.ts';
import { yearsCalls } from './years.ts';

/** By the module that answers them. */
export const callsOf = {
  engine: { ...libraryCalls, ...tasksCalls },
  folders: { ...foldersCalls, ...missingCalls },
  backups: backupsCalls,
  sidecars: sidecarsCalls,
  browse: browseCalls,
  filing: filingCalls,
  finding: findingCalls,
  files: filesCalls,
  ingest: ingestCalls,
  videos: videosCalls,
  organise: organiseCalls,
  culling: cullingCalls,
  albums: albumsCalls,
  years: yearsCalls,
  corrections: correctionsCalls,
  searches: searchesCalls,
  similar: similarCalls,
  regions: regionsCalls,
  suggestions: suggestionsCalls,
  canvas: canvasCalls,
  duplicates: duplicatesCalls,
  piles: pilesCalls,
  models: modelsCalls,
  people: peopleCalls,
  moments: momentsCalls,
  places: placesCalls,
};

type AllOf<Parts> = { [Name in keyof Parts]: (part: Parts[Name]) => void }[keyof Parts] extends (all: infer All) => void
  ? All
  : never;
export const contract: AllOf<typeof callsOf> = Object.assign({}, ...Object.values(callsOf));

export type CallName = keyof typeof contract;
type NameOfKind<Kind> = { [Name in CallName]: (typeof contract)[Name]['kind'] extends Kind ? Name : never }[CallName];
export type QueryName = NameOfKind<'query'>;
export type EditName = NameOfKind<'edit'>;
export type TaskName = NameOfKind<'task'>;
export type Input<Name extends CallName> = z.input<(typeof contract)[Name]['input']>;
/** The input as a handler gets it: checked, with defaults filled in. */
export type CheckedInput<Name extends CallName> = z.output<(typeof contract)[Name]['input']>;
export type Output<Name extends CallName> = (typeof contract)[Name]['output'];

export type { Topic };

export type EngineEvent =
  | { type: 'status'; status: Status }
  | { type: 'changed'; topics: Topic[] }
  | { type: 'task'; task: Task }
  /** Something that happened on its own and that the user should know, such as a restart of the engine. */
  | { type: 'notice'; message: string };

/** The engine as every host, the window, the tests and the benchmarks see it. Failures reject with a `TesseraError`. */
export interface Client {
  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
  onEvent(listener: (event: EngineEvent) => void): () => void;
}
