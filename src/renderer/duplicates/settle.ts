import type { LosingFolder, Resolution } from '../../shared/contract/duplicates.ts';
import type { Trashed } from '../../shared/contract/files.ts';
import { attempt, edit } from '../engine/edits.ts';
import { report } from '../files/report.tsx';
import { trashSummary } from '../files/tasks.tsx';
import type { Choice } from './state.ts';

export const keepAll = (ids: number[]) => edit('duplicates.keepAll', { ids });

const reportOutcome = (outcome: Trashed) => report(trashSummary(outcome), outcome.failures);

export function resolutionOf({ heir, kept, others }: Choice): Resolution {
  return { keep: heir, alsoKeep: kept.filter((id) => id !== heir), trash: others };
}

/** Returns whether the albums are there, without which nothing may be trashed. */
export async function keepAsAlbums(losing: LosingFolder[]): Promise<boolean> {
  const folders = losing.map(({ folder }) => folder);
  return folders.length === 0 || (await edit('duplicates.keepAsAlbums', { folders })) !== undefined;
}

export async function trashOthers(choice: Choice, albums: LosingFolder[]): Promise<void> {
  if (await keepAsAlbums(albums)) await attempt('duplicates.resolve', resolutionOf(choice), reportOutcome);
}
