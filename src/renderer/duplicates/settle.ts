import type { Resolved } from '../../shared/contract/duplicates.ts';
import { attempt, edit } from '../engine/edits.ts';
import { report } from '../files/report.tsx';
import { countOf } from '../ui/format.ts';

export const keepAll = (ids: number[]) => edit('duplicates.keepAll', { ids });

export function reportOutcome({ trashed, failures }: Resolved): void {
  report(`Moved ${countOf(trashed, 'photo')} to the trash`, failures);
}

/** The best, or else the first that is kept, inherits the marks. Several that are kept are not offered together again. */
export async function trashOthers(kept: number[], trash: number[], best: number | null): Promise<void> {
  const outcome = await attempt('duplicates.resolve', { keep: kept.find((id) => id === best) ?? kept[0], trash });
  if (!outcome) return;
  if (kept.length > 1) await attempt('duplicates.keepAll', { ids: kept });
  reportOutcome(outcome);
}
