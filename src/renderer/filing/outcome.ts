import type { Filed } from '../../shared/contract/filing.ts';
import { offerUndo } from '../engine/edits.ts';
import { report } from '../files/report.tsx';

/** How a task of filing shows while it runs, and when it ends. */
export const filingTask = (title: string, unit: string) => ({
  title,
  unit,
  summary: ({ changed, label }: Filed) => (changed > 0 ? label : 'Nothing changed'),
  onEnd({ changed, failures }: Filed, label: string) {
    if (changed > 0) offerUndo({ changed, label });
    if (changed === 0 || failures.length > 0) report(label, failures);
  },
});
