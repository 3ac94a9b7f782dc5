import { Button } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import { candidatesBehind, foldedBehind } from './stacks.ts';

/** Nobody means to deliver a rejected frame that is out of sight. */
const FRAMES_OFFERED = { Export: candidatesBehind, Trash: foldedBehind, Move: foldedBehind, Rename: foldedBehind };
type Verb = keyof typeof FRAMES_OFFERED;

function askForFrames(verb: Verb, ids: number[], all: number[]) {
  const stacks = ids.filter((id) => FRAMES_OFFERED[verb](id).length > 0).length;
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
  (verb: Verb, run: (ids: number[]) => unknown) =>
  async (ids: number[]): Promise<unknown> => {
    const all = ids.flatMap((id) => [id, ...FRAMES_OFFERED[verb](id)]);
    const chosen = all.length > ids.length ? await askForFrames(verb, ids, all) : ids;
    return chosen && run(chosen);
  };
