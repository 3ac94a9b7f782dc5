import type { Resolved } from '../../shared/contract/duplicates.ts';
import { attempt, edit } from '../engine/edits.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { countOf } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';
import styles from './Review.module.css';

export const keepAll = (ids: number[]) => edit('duplicates.keepAll', { ids });

export function reportOutcome({ trashed, failures }: Resolved): void {
  if (trashed > 0) toast(`Moved ${countOf(trashed, 'photo')} to the trash`);
  if (failures.length === 0) return;
  openDialog((close) => (
    <Dialog
      title={`${countOf(failures.length, 'file')} stayed in place`}
      size="medium"
      onClose={close}
      actions={<Button onPress={() => close()}>OK</Button>}
    >
      <ul className={styles.failures}>
        {failures.map(({ path, reason }) => (
          <li key={path}>
            {path}
            <p>{reason}</p>
          </li>
        ))}
      </ul>
    </Dialog>
  ));
}

/** The first of `kept` inherits the marks. Several that are kept are not offered together again. */
export async function trashOthers(kept: number[], trash: number[]): Promise<void> {
  const outcome = await attempt('duplicates.resolve', { keep: kept[0], trash });
  if (!outcome) return;
  if (kept.length > 1) await attempt('duplicates.keepAll', { ids: kept });
  reportOutcome(outcome);
}
