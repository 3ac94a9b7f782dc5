import { create } from 'zustand';

export interface Selection {
  ids: ReadonlySet<number>;
  /** The photo that the arrow keys move from, and that the viewer and the details panel show. */
  focus: number | null;
  /** The fixed end of a range made with Shift. */
  pivot: number | null;
}

export const noSelection: Selection = { ids: new Set(), focus: null, pivot: null };

export const useSelection = create<Selection>(() => noSelection);

export const selectedIds = (): number[] => [...useSelection.getState().ids];

export function select(ids: readonly number[], focus: number | null = ids[0] ?? null): void {
  useSelection.setState({ ids: new Set(ids), focus, pivot: focus });
}

export function toggleSelected(id: number): void {
  const ids = new Set(useSelection.getState().ids);
  if (!ids.delete(id)) ids.add(id);
  useSelection.setState({ ids, focus: id, pivot: id });
}

/** Selects from the pivot to `id`, as Shift does in a file manager. */
export function selectRange(list: readonly number[], id: number, keepOthers = false): void {
  const { ids, pivot } = useSelection.getState();
  const to = list.indexOf(id);
  const found = pivot === null ? -1 : list.indexOf(pivot);
  const from = found < 0 ? to : found;
  const range = list.slice(Math.min(from, to), Math.max(from, to) + 1);
  useSelection.setState({ ids: new Set(keepOthers ? [...ids, ...range] : range), focus: id, pivot: list[from] });
}

/**
 * Drops photos that have left the list, so that no command acts on what cannot be seen. When the focused photo
 * leaves, the next one takes over, which lets a person work down a list by keyboard.
 */
export function followList(list: readonly number[], before: readonly number[]): void {
  const { ids, focus } = useSelection.getState();
  if (ids.size === 0 && focus === null) return;
  const kept = list.filter((id) => ids.has(id));
  const focusLeft = focus !== null && !list.includes(focus);
  if (kept.length === ids.size && !focusLeft) return;
  if (kept.length > 0 || !focusLeft) {
    select(kept, focusLeft ? kept[0] : focus);
    return;
  }
  const listed = new Set(list);
  const position = before.indexOf(focus);
  const next = before.slice(position).find((id) => listed.has(id)) ?? before.findLast((id) => listed.has(id));
  select(position < 0 || next === undefined ? [] : [next]);
}
