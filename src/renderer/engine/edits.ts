import pLimit from 'p-limit';
import { create } from 'zustand';
import type { CallName, EditName, Input, Output } from '../../shared/contract/index.ts';
import type { Change } from '../../shared/contract/organise.ts';
import { toast, toastError } from '../ui/toast.tsx';
import { engine } from './client.ts';
import { refresher } from './refresh.ts';
import { callTraits } from './traits.ts';

function addedUndoStep<Name extends CallName>(name: Name, answer: Output<Name>): boolean {
  const { addsUndoStep = false } = callTraits[name];
  return typeof addsUndoStep === 'boolean' ? addsUndoStep : Boolean(answer?.[addsUndoStep as never]);
}

/** Makes a call for the user. A failure is shown to them, and gives undefined. */
export function attempt<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  onSuccess?: (answer: Output<Name>) => void,
) {
  return follow(name, engine.call(name, input), onSuccess);
}

/** The same for a call that is already under way. */
export async function follow<Name extends CallName>(
  name: Name,
  pending: Promise<Output<Name>>,
  onSuccess?: (answer: Output<Name>) => void,
) {
  try {
    const answer = await pending;
    if (callTraits[name].showsAtOnce) refresher.refreshAtOnce();
    // The engine's history has it as a step, so the next undo must go there and not to a search's own steps.
    if (addedUndoStep(name, answer)) {
      addToDepth(1);
      afterUndo.delete(editDepth());
    }
    onSuccess?.(answer);
    return answer;
  } catch (error) {
    toastError(error);
    return undefined;
  }
}

const edits = create(() => ({ depth: 0 }));
const addToDepth = (by: number) => edits.setState(({ depth }) => ({ depth: depth + by }));

/** What the window does when the edit at a depth is undone. */
const afterUndo = new Map<number, () => void>();

/** Edits made less edits undone. With it, a view that has steps of its own tells which came last. */
export const editDepth = (): number => edits.getState().depth;

export function offerUndo(change: Change): void {
  toast(change.label, { action: { label: 'Undo', run: undo } });
}

/** Makes an edit, says what it did, and offers to undo it. */
export async function edit<Name extends EditName>(name: Name, input: Input<Name>, onUndone?: () => void) {
  const answer = await attempt(name, input, (made) => {
    if (onUndone && addedUndoStep(name, made)) afterUndo.set(editDepth(), onUndone);
  });
  const change: Change | undefined = answer;
  if (change?.changed) offerUndo(change);
  return answer;
}

/** For edits that read before they write. Undo and redo wait for them, or they would take the step before. */
export const inTurn = pLimit(1);
const earlierEdits = () => inTurn(() => {});

/** The depth moves before the engine answers, or a quick second key would pass over the view's own steps. */
async function step(name: 'history.undo' | 'history.redo', by: number) {
  addToDepth(by);
  const change = await attempt(name, {});
  if (!change) addToDepth(-by);
  return change;
}

export async function undo(): Promise<void> {
  await earlierEdits();
  const onUndone = afterUndo.get(editDepth());
  const change = await step('history.undo', -1);
  if (change) onUndone?.();
  if (change) toast(`Undone: ${change.label}`, { action: { label: 'Redo', run: redo } });
  else if (change === null) toast('Nothing to undo');
}

export async function redo(): Promise<void> {
  await earlierEdits();
  const change = await step('history.redo', 1);
  if (change) offerUndo(change);
  else if (change === null) toast('Nothing to redo');
}
