// Flags and colour labels.
import type { Flag } from '../../shared/contract/culling.ts';
import { engine } from '../engine/client.ts';
import { edit } from '../engine/edits.ts';
import { MAX_EXAMINED } from '../organise/useMarks.ts';
import { countOf } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';
import { advanceAfter } from './advance.ts';
import { colourOf, type LabelColour } from './labels.ts';
import { candidatesBehind, stacksOf, withFoldedFrames } from './stacks.ts';

export function setFlag(ids: number[], flag: Flag) {
  if (flag !== 'none') advanceAfter('flag', ids);
  return edit('photos.flag', { ids, flag });
}

export function rejectStacks(ids: number[]) {
  advanceAfter('flag', ids);
  return edit('photos.flag', { ids: withFoldedFrames(ids), flag: 'rejected' });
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
export const pickOnly = (ids: number[], among: readonly number[]) =>
  edit('photos.pickOnly', { ids, among: [...among] });

export function pickFromStacks(ids: number[]) {
  const stacks = stacksOf(ids);
  if (!stacks.some(({ isOpen }) => isOpen)) advanceAfter('flag', ids);
  return pickOnly(
    ids,
    stacks.flatMap((stack) => stack.ids),
  );
}

/** The colour that all of the photos have already comes off. */
export async function toggleLabel(ids: number[], colour: LabelColour | null): Promise<void> {
  advanceAfter('other', ids);
  const photos = await engine.call('photos.get', { ids: ids.slice(0, MAX_EXAMINED) });
  await edit('photos.correct', { ids, label: photos.every(({ label }) => colourOf(label) === colour) ? null : colour });
}
