import { engine } from '../engine/client.ts';
import { chooseFolder } from '../folders/actions.tsx';
import { openDialog } from '../ui/Dialog.tsx';
import { oneAtATime } from '../ui/oneAtATime.ts';

let lastSource: string | undefined;

export async function chooseSource() {
  const source = await chooseFolder('Import from a card or folder', 'Show its photos', undefined, {
    start: lastSource,
  });
  lastSource = source || lastSource;
  return source;
}

async function askAndImport(): Promise<void> {
  const [{ ImportDialog }, { cards, choices }] = await Promise.all([
    import('./ImportDialog.tsx'),
    engine.call('ingest.suggest', {}),
  ]);
  const source = cards[0] ?? (await chooseSource());
  if (source) await openDialog((close) => <ImportDialog {...{ source, cards, choices, close }} />);
}

/** Opens on the card that is in, or else asks for a folder. */
export const startImport = oneAtATime(askAndImport);
