import { attempt } from '../engine/edits.ts';
import { openDialog } from '../ui/Dialog.tsx';
import { countOf } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';
import { type KeyedPile, merge, REST, splitOff, takeOut } from './arrangement.ts';
import { MergeDialog } from './MergeDialog.tsx';
import { rearrange, useSorting } from './state.ts';

export function takeOutStrays({ key }: KeyedPile, ids: number[]): void {
  if (ids.length === 0) toast('Select the strays first, with the arrow keys or a click.');
  else rearrange(`Took ${countOf(ids.length, 'photo')} out of the pile`, key, (piles) => takeOut(piles, key, ids));
}

/** One selected photo is only where the arrow keys stand. */
export const isPartOf = (pile: KeyedPile, selected: number): boolean =>
  selected > 1 && (selected < pile.ids.length || pile.key === REST);

/** The selection becomes a pile of its own. Without one, the pile is split where its photos differ most. */
export async function split(pile: KeyedPile, selected: ReadonlySet<number>): Promise<void> {
  const before = useSorting.getState().piles;
  const parts = isPartOf(pile, selected.size)
    ? [[], pile.ids.filter((id) => selected.has(id))]
    : await attempt('piles.split', { ids: pile.ids });
  if (!parts || useSorting.getState().piles !== before) return;
  const [, ids] = parts;
  if (ids)
    rearrange(`Made a new pile of ${countOf(ids.length, 'photo')}`, pile.key, (all) => splitOff(all, pile.key, ids));
  else toast('These photos are too alike to split. Select those that should leave.');
}

export async function mergeWithAnother(pile: KeyedPile, others: KeyedPile[]): Promise<void> {
  const other = await openDialog<KeyedPile>((close) => <MergeDialog pile={pile} others={others} onClose={close} />);
  if (other) rearrange('Merged two piles', pile.key, (piles) => merge(piles, pile.key, other));
}
