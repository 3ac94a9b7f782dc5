import { createStore, type StoreApi, useStore } from 'zustand';
import type { DuplicateGroup, Resolved } from '../../shared/contract/duplicates.ts';
import { attempt } from '../engine/edits.ts';
import { Button } from '../ui/Button.tsx';
import { ProgressBar } from '../ui/controls.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { countOf, formatBytes, formatNumber } from '../ui/format.ts';
import { confirm } from '../ui/questions.tsx';
import { reportOutcome } from './settle.ts';

/** Few enough that Stop answers soon, although each file is read again. */
const GROUPS_AT_ONCE = 10;

type Run = StoreApi<{ done: number; isStopped: boolean }>;

function Progress({ run, count }: { run: Run; count: number }) {
  const { done, isStopped } = useStore(run);
  const stop = () => run.setState({ isStopped: true });
  return (
    <Dialog
      title="Moving identical files to the trash"
      onClose={stop}
      actions={
        <Button isPending={isStopped} onPress={stop}>
          {isStopped ? 'Stopping…' : 'Stop'}
        </Button>
      }
    >
      <p>
        {formatNumber(done)} of {countOf(count, 'group')} checked
      </p>
      <ProgressBar label="Groups checked" fraction={done / count} />
    </Dialog>
  );
}

async function settle(groups: DuplicateGroup[], run: Run): Promise<Resolved> {
  const total: Resolved = { trashed: 0, failures: [] };
  for (let done = 0; done < groups.length && !run.getState().isStopped; done += GROUPS_AT_ONCE) {
    run.setState({ done });
    const batch = groups.slice(done, done + GROUPS_AT_ONCE).map(({ ids: [keep, ...trash] }) => ({ keep, trash }));
    const outcome = await attempt('duplicates.resolveExact', { groups: batch });
    if (!outcome) break;
    total.trashed += outcome.trashed;
    total.failures.push(...outcome.failures);
  }
  return total;
}

/** Keeps the suggested file of each group of identical files. */
export async function settleAll(groups: DuplicateGroup[]): Promise<void> {
  const files = countOf(
    groups.reduce((sum, { ids }) => sum + ids.length - 1, 0),
    'identical file',
  );
  const size = formatBytes(groups.reduce((sum, { spareBytes }) => sum + spareBytes, 0));
  const agreed = await confirm({
    title: `Move ${files} to the trash?`,
    message: `In each of ${countOf(groups.length, 'group')} the suggested file stays, and gets the tags, albums and rating of the others. Every file is checked on disk first. The others, ${size} in all, can be restored from the trash.`,
    action: 'Move to trash',
    danger: true,
  });
  if (!agreed) return;
  const run: Run = createStore(() => ({ done: 0, isStopped: false }));
  const outcome = await openDialog<Resolved>((close) => {
    settle(groups, run).then(close);
    return <Progress run={run} count={groups.length} />;
  });
  if (outcome) reportOutcome(outcome);
}
