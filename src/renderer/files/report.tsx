import type { FileFailure } from '../../shared/contract/files.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { baseName, countOf } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';

const MAX_LISTED = 100;

/** Says what was done to files, and names each one that failed or met a conflict. */
export function report(done: string, failures: FileFailure[], conflicts: FileFailure[] = []): void {
  const listed = [...failures, ...conflicts];
  if (listed.length === 0) {
    toast(done);
    return;
  }
  const outcome = [
    done,
    failures.length > 0 && `${countOf(failures.length, 'file')} failed`,
    conflicts.length > 0 && countOf(conflicts.length, 'conflict'),
  ];
  openDialog((close) => (
    <Dialog
      title={outcome.filter(Boolean).join('; ')}
      size="medium"
      onClose={() => close()}
      actions={
        <Button variant="primary" autoFocus onPress={() => close()}>
          OK
        </Button>
      }
    >
      {listed.slice(0, MAX_LISTED).map(({ path, reason }) => (
        <p key={path + reason} title={path}>
          <strong>{baseName(path)}</strong>
          <br />
          {reason}
        </p>
      ))}
      {listed.length > MAX_LISTED && <p>And {countOf(listed.length - MAX_LISTED, 'other')}.</p>}
    </Dialog>
  ));
}
