import type { FileFailure } from '../../shared/contract/files.ts';
import { attempt } from '../engine/edits.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { baseName, countOf } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';

const MOST_LISTED = 100;

/** Says what was done to files, and names each one that failed. */
export function report(done: string, failures: FileFailure[]): void {
  if (failures.length === 0) {
    toast(done);
    return;
  }
  openDialog((close) => (
    <Dialog
      title={`${done}; ${countOf(failures.length, 'file')} failed`}
      size="medium"
      onClose={() => close()}
      actions={
        <Button variant="primary" autoFocus onPress={() => close()}>
          OK
        </Button>
      }
    >
      {failures.slice(0, MOST_LISTED).map(({ path, reason }) => (
        <p key={path} title={path}>
          <strong>{baseName(path)}</strong>
          <br />
          {reason}
        </p>
      ))}
      {failures.length > MOST_LISTED && <p>And {countOf(failures.length - MOST_LISTED, 'other')}.</p>}
    </Dialog>
  ));
}

export async function writeSidecars(ids?: number[]): Promise<void> {
  await attempt('sidecars.write', { ids }, ({ written, failures }) =>
    report(`Wrote ${countOf(written, 'sidecar')}`, failures),
  );
}
