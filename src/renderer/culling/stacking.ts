// Opening, folding, making and undoing stacks.
import { edit } from '../engine/edits.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { useSelection } from '../navigation/selection.ts';
import { toast } from '../ui/toast.tsx';
import { setOpen, stacksOf, withFoldedFrames } from './stacks.ts';

/** Opens the stacks of these photos, or folds them if all are open. */
export function toggleStacks(ids: number[]): void {
  const stacks = stacksOf(ids);
  const closed = stacks.filter(({ isOpen }) => !isOpen);
  if (closed.length === stacks.length && closed.every(({ folded }) => folded.length === 0))
    toast('Picked, starred and labelled frames always stay on show');
  setOpen(
    stacks.flatMap((stack) => [...stack.ids, ...stack.rejected]),
    closed.length > 0,
  );
}

export async function stack(ids: number[]): Promise<void> {
  const frames = withFoldedFrames(ids);
  const { focus } = useSelection.getState();
  const coverId = focus !== null && ids.includes(focus) ? focus : ids[0];
  if (!(await edit('stacks.make', { ids: frames, coverId }))) return;
  setOpen(frames, false);
  usePreferences.setState({ foldsStacks: true });
}

export const unstack = (ids: number[]) => edit('stacks.leave', { ids: withFoldedFrames(ids) });
