import { Button } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import { foldedBehind, withFoldedFrames } from './stacks.ts';

function askForFrames(verb: string, ids: number[], all: number[]) {
  const stacks = ids.filter((id) => foldedBehind(id).length > 0).length;
  return openDialog<number[]>((close) => (
    <Dialog
      title={`${verb} the folded frames too?`}
      onClose={() => close()}
      actions={
        <>
          <Button onPress={() => close()}>Cancel</Button>
          <Button onPress={() => close(all)}>All {formatNumber(all.length)}</Button>
          <Button variant="primary" autoFocus onPress={() => close(ids)}>
            Only the {ids.length === 1 ? 'cover' : `${formatNumber(ids.length)} on show`}
          </Button>
        </>
      }
    >
      <p>
        The selection has {countOf(stacks, 'stack')}, with {countOf(all.length - ids.length, 'more frame')} behind{' '}
        {stacks === 1 ? 'its cover' : 'their covers'}.
      </p>
    </Dialog>
  ));
}

/** For a command that sends files away, where neither taking unseen frames nor leaving them may go unsaid. */
export const askingAboutFrames =
  (verb: string, run: (ids: number[]) => unknown) =>
  async (ids: number[]): Promise<unknown> => {
    const all = withFoldedFrames(ids);
    const chosen = all.length > ids.length ? await askForFrames(verb, ids, all) : ids;
    return chosen && run(chosen);
  };
