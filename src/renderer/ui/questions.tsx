import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { TextField } from './controls.tsx';
import { Dialog, openDialog } from './Dialog.tsx';
import { oneAtATime } from './oneAtATime.ts';

interface Confirmation {
  title: string;
  message: ReactNode;
  /** The verb on the button. */
  action: string;
  danger?: boolean;
}

export const confirm = oneAtATime(({ title, message, action, danger }: Confirmation) =>
  openDialog<true>((close) => (
    <Dialog
      title={title}
      onClose={() => close()}
      actions={
        <>
          <Button onPress={() => close()}>Cancel</Button>
          <Button variant={danger ? 'danger' : 'primary'} autoFocus onPress={() => close(true)}>
            {action}
          </Button>
        </>
      }
    >
      {typeof message === 'string' ? <p>{message}</p> : message}
    </Dialog>
  )),
);

interface NameQuestion {
  title: string;
  action: string;
  label?: string;
  initial?: string;
  /** A line under the field, which follows what is typed. */
  hint?(name: string): string;
  /** Why a name cannot be used, if it cannot. */
  problem?(name: string): string | undefined;
}

function NameDialog({
  title,
  action,
  label = 'Name',
  initial = '',
  hint,
  problem,
  close,
}: NameQuestion & { close(name?: string): void }) {
  const [text, setText] = useState(initial);
  const error = problem?.(text.trim());
  const name = error ? '' : text.trim();
  return (
    <Dialog
      title={title}
      onClose={() => close()}
      onSubmit={() => name && close(name)}
      actions={
        <>
          <Button onPress={() => close()}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={!name}>
            {action}
          </Button>
        </>
      }
    >
      <TextField
        label={label}
        value={text}
        onChange={setText}
        hint={hint?.(name)}
        error={error}
        autoFocus
        onFocus={(event) => event.target.select()}
      />
    </Dialog>
  );
}

export const askName = oneAtATime((question: NameQuestion) =>
  openDialog<string>((close) => <NameDialog {...question} close={close} />),
);
