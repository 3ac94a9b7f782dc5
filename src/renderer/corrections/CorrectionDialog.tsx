import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './corrections.module.css';

export interface Subject {
  ids: number[];
  /** "3 photos". */
  named: string;
  onClose(): void;
}

/** Makes an edit and closes. One that fails leaves the dialog as it is, and a second press while it runs does nothing. */
export function useFinish(onClose: () => void): (work: () => Promise<unknown>) => Promise<void> {
  const isBusy = useRef(false);
  return async (work) => {
    if (isBusy.current) return;
    isBusy.current = true;
    if (await work()) onClose();
    else isBusy.current = false;
  };
}

interface Props extends Omit<ComponentProps<typeof Dialog>, 'actions'> {
  /** The verb on the button, which is off while there is no `onSubmit`. */
  action: string;
  /** Other buttons, at the start of the foot. */
  others?: ReactNode;
}

export function CorrectionDialog({ action, others, ...dialog }: Props) {
  const actions = (
    <>
      {others && <div className={styles.others}>{others}</div>}
      <Button onPress={dialog.onClose}>Cancel</Button>
      <Button variant="primary" type="submit" isDisabled={!dialog.onSubmit}>
        {action}
      </Button>
    </>
  );
  return <Dialog {...dialog} actions={actions} />;
}
