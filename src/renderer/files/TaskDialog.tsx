import { useTask } from '../engine/tasks.ts';
import { Button } from '../ui/Button.tsx';
import { ProgressBar } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { countOf, formatNumber } from '../ui/format.ts';

export function TaskDialog({ id, title, unit }: { id: string; title: string; unit: string }) {
  const { done, total, isStopping, stop } = useTask(id);
  return (
    <Dialog
      title={title}
      onClose={stop}
      actions={
        <Button isPending={isStopping} onPress={stop}>
          {isStopping ? 'Stopping…' : 'Stop'}
        </Button>
      }
    >
      <p>{total > 0 ? `${formatNumber(done)} of ${countOf(total, unit)}` : 'Starting…'}</p>
      <ProgressBar label={title} fraction={total > 0 ? done / total : undefined} />
    </Dialog>
  );
}
