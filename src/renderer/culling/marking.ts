// Flags and colour labels.
import type { Flag } from '../../shared/contract/culling.ts';
import { edit } from '../engine/edits.ts';
import { toggleMark } from '../organise/toggleMark.ts';
import { countOf } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';
import { advanceAfter } from './advance.ts';
import { colourOf, type LabelColour } from './labels.ts';
import { candidatesBehind, stacksOf, withFoldedFrames } from './stacks.ts';

export function setFlag(ids: number[], flag: Flag) {
  const stepBack = flag === 'none' ? undefined : advanceAfter('flag', ids);
  return edit('photos.flag', { ids, flag }, stepBack);
}

export function rejectStacks(ids: number[]) {
  const stepBack = advanceAfter('flag', ids);
  return edit('photos.flag', { ids: withFoldedFrames(ids), flag: 'rejected' }, stepBack);
}

/** Nobody has judged the frames behind a cover, so the next best takes its place, and the user stays to look at it. */
export async function reject(ids: number[]): Promise<void> {
  const left = ids.length === 1 ? candidatesBehind(ids[0]) : [];
  if (left.length === 0) return void (await setFlag(ids, 'rejected'));
  if (!(await edit('photos.flag', { ids, flag: 'rejected' }))?.changed) return;
  toast(`Rejected the cover. Its stack has ${countOf(left.length, 'more frame')}`, {
    action: { label: 'Reject them too', run: () => edit('photos.flag', { ids: left, flag: 'rejected' }) },
  });
}

/** `among` are the photos that these were chosen from. */
export const pickOnly = (ids: number[], among: readonly number[], onUndone?: () => void) =>
  edit('photos.pickOnly', { ids, among: [...among] }, onUndone);

export function pickFromStacks(ids: number[]) {
  const stacks = stacksOf(ids);
  const stepBack = stacks.some(({ isOpen }) => isOpen) ? undefined : advanceAfter('flag', ids);
  return pickOnly(
    ids,
    stacks.flatMap((stack) => stack.ids),
    stepBack,
  );
}

export function toggleLabel(ids: number[], colour: LabelColour | null) {
  const stepBack = advanceAfter('other', ids);
  const set = (isOn: boolean) => edit('photos.correct', { ids, label: isOn ? colour : null }, stepBack);
  return toggleMark(ids, ({ label }) => colourOf(label) === colour, set);
}
