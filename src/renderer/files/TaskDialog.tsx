import { useEffect, useState } from 'react';
import { useTask } from '../engine/tasks.ts';
import { Button } from '../ui/Button.tsx';
import { ProgressBar } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { DOUBLE_CLICK_MS } from '../ui/doubleClick.ts';
import { countOf, formatNumber } from '../ui/format.ts';

export function TaskDialog({ id, title, unit }: { id: string; title: string; unit: string }) {
  const { done, total, isStopping, stop } = useTask(id);
  // The second click on the button that began the task lands on this dialog, or beside it.
  const [canStop, setCanStop] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCanStop(true), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <Dialog
      title={title}
      onClose={() => canStop && stop()}
      actions={
        <Button isDisabled={!canStop} isPending={isStopping} onPress={stop}>
          {isStopping ? 'Stopping…' : 'Stop'}
        </Button>
      }
    >
      <p>{total > 0 ? `${formatNumber(done)} of ${countOf(total, unit)}` : 'Starting…'}</p>
      <ProgressBar label={title} fraction={total > 0 ? done / total : undefined} />
    </Dialog>
  );
}
