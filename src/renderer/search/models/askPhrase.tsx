import { useState } from 'react';
import { MAX_PHRASE_LENGTH } from '../../../shared/limits.ts';
import { ModelRow } from '../../settings/ModelRow.tsx';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/controls.tsx';
import { Dialog, openDialog } from '../../ui/Dialog.tsx';
import { useModel } from './ModelOffer.tsx';

interface Props {
  title: string;
  action: string;
  initial?: string;
}

function PhraseDialog({ title, action, initial = '', close }: Props & { close(phrase?: string): void }) {
  const [text, setText] = useState(initial);
  const state = useModel('words')?.state;
  const phrase = state === 'installed' ? text.trim() : '';
  return (
    <Dialog
      title={title}
      size="medium"
      onClose={() => close()}
      onSubmit={() => phrase && close(phrase)}
      actions={
        <Button variant="primary" type="submit" isDisabled={!phrase}>
          {action}
        </Button>
      }
    >
      <TextField
        label="Description"
        placeholder="a red bus in the rain"
        hint="In English"
        value={text}
        onChange={setText}
        maxLength={MAX_PHRASE_LENGTH}
        autoFocus
      />
      {state !== 'installed' && <ModelRow model="words" />}
    </Dialog>
  );
}

/** Asks for a description, and offers the model for it where that is missing. */
export function askPhrase(props: Props): Promise<string | undefined> {
  return openDialog<string>((close) => <PhraseDialog {...props} close={close} />);
}
