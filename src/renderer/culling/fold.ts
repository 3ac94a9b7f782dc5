// Folds the stacks of a listing. Only its own photos count, so a filter never hides a frame behind one that it leaves out.
import type { SortedPhotos } from '../../shared/contract/browse.ts';
import type { FrameStack } from '../../shared/contract/culling.ts';
import { keepPhotos } from '../timeline/keepPhotos.ts';

export interface ListedStack extends Pick<FrameStack, 'kind' | 'rejected' | 'suggested'> {
  /** In the listing's order. */
  ids: number[];
  cover: number;
  /** Behind the cover. */
  folded: number[];
  isOpen: boolean;
}

/** By the id of each of its frames. */
export type ListedStacks = ReadonlyMap<number, ListedStack>;

/** A stack is open if any of its frames is among `opened`. */
export function foldStacks(photos: SortedPhotos, stacks: readonly FrameStack[], opened: ReadonlySet<number>) {
  const listed = new Map<number, ListedStack>();
  const stackOf = new Map<number, FrameStack>();
  for (const stack of stacks) for (const id of stack.ids) stackOf.set(id, stack);
  const frames = stacks.length > 0 ? photos.ids.filter((id) => stackOf.has(id)) : [];
  const hidden = new Set<number>();
  for (const [stack, ids] of Map.groupBy(frames, (id) => stackOf.get(id) as FrameStack)) {
    if (ids.length < 2) continue;
    const [present, wanted] = [new Set(ids), new Set(stack.wanted)];
    const cover = stack.ids.find((id) => present.has(id)) ?? ids[0];
    const isOpen = stack.ids.some((id) => opened.has(id));
    const folded = isOpen ? [] : ids.filter((id) => id !== cover && !wanted.has(id));
    const { kind, rejected, suggested } = stack;
    const each = { kind, rejected, suggested, ids, cover, folded, isOpen };
    for (const id of ids) listed.set(id, each);
    for (const id of folded) hidden.add(id);
  }
  const shown = hidden.size > 0 ? keepPhotos(photos, (index) => !hidden.has(photos.ids[index])) : photos;
  return { photos: shown, stacks: listed as ListedStacks };
}
