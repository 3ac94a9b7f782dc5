import { createStore, type StoreApi, useStore } from 'zustand';
import type { DuplicateGroup, LosingFolder, Resolution, Resolved } from '../../shared/contract/duplicates.ts';
import { attempt } from '../engine/edits.ts';
import { Button } from '../ui/Button.tsx';
import { ProgressBar } from '../ui/controls.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';
import { SettleAllDialog } from './SettleAllDialog.tsx';
import { keepAsAlbums, reportOutcome, resolutionOf } from './settle.ts';
import { choiceFor } from './state.ts';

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

async function settle(groups: Resolution[], run: Run): Promise<Resolved> {
  const total: Resolved = { trashed: 0, failures: [] };
  for (let done = 0; done < groups.length && !run.getState().isStopped; done += GROUPS_AT_ONCE) {
    run.setState({ done });
    const batch = groups.slice(done, done + GROUPS_AT_ONCE);
    const outcome = await attempt('duplicates.resolveExact', { groups: batch });
    if (!outcome) break;
    total.trashed += outcome.trashed;
    total.failures.push(...outcome.failures);
  }
  return total;
}

/** Keeps what is ticked in each group of identical files, which is the suggested one unless the user has chosen. */
export async function settleAll(all: DuplicateGroup[]): Promise<void> {
  const groups = all
    .map((group) => choiceFor(group))
    .filter(({ isSound }) => isSound)
    .map(resolutionOf);
  const files = groups.reduce((sum, { trash }) => sum + trash.length, 0);
  if (files === 0) return toast('No file is marked for the trash');
  const losing = await attempt('duplicates.losingFolders', { groups });
  if (!losing) return;
  const albums = await openDialog<LosingFolder[]>((close) => (
    <SettleAllDialog files={files} groups={groups.length} losing={losing} close={close} />
  ));
  if (!albums || !(await keepAsAlbums(albums))) return;
  const run: Run = createStore(() => ({ done: 0, isStopped: false }));
  const outcome = await openDialog<Resolved>((close) => {
    settle(groups, run).then(close);
    return <Progress run={run} count={groups.length} />;
  });
  if (outcome) reportOutcome(outcome);
}
