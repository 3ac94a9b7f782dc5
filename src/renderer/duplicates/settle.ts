import type { Resolved } from '../../shared/contract/duplicates.ts';
import { attempt, edit } from '../engine/edits.ts';
import { report } from '../files/report.tsx';
import { countOf } from '../ui/format.ts';
import type { Choice } from './state.ts';

export const keepAll = (ids: number[]) => edit('duplicates.keepAll', { ids });

export function reportOutcome({ trashed, failures }: Resolved): void {
  report(`Moved ${countOf(trashed, 'photo')} to the trash`, failures);
}

/** Several that are kept are not offered together again. */
export async function trashOthers({ heir, kept, others }: Choice): Promise<void> {
  const outcome = await attempt('duplicates.resolve', { keep: heir, trash: others });
  if (!outcome) return;
  if (kept.length > 1) await attempt('duplicates.keepAll', { ids: kept });
  reportOutcome(outcome);
}
