import { useLayoutEffect, useState } from 'react';
import { create } from 'zustand';

export interface Selection {
  ids: ReadonlySet<number>;
  /** The photo that the arrow keys move from, and that the viewer and the details panel show. */
  focus: number | null;
  /** The fixed end of a range made with Shift. */
  pivot: number | null;
}

interface SelectionState extends Selection {
  /** The list that holds the selection, and so gets the commands. */
  list: PhotoList | null;
}

export const noSelection: Selection = { ids: new Set(), focus: null, pivot: null };

export const useSelection = create<SelectionState>(() => ({ ...noSelection, list: null }));

export const selectedIds = (): number[] => [...useSelection.getState().ids];

export function clearSelection(): void {
  useSelection.setState({ ...noSelection, list: null });
}

/** The photo that takes over from one that has left a list: the next that remains, or else the last. */
export function successorOf(id: number, before: readonly number[], remains: (id: number) => boolean) {
  const position = before.indexOf(id);
  return position < 0 ? undefined : (before.slice(position).find(remains) ?? before.findLast(remains));
}

/** Photos on show. Selecting goes through a list, so that the selection never holds a photo that is not shown. */
export class PhotoList {
  #ids: readonly number[];
  /** Made on first use, since most large listings are replaced before anything is selected in them. */
  #members: Set<number> | undefined;
  /** Takes the selection as soon as it is shown again, unless the focus is moved first. */
  #awaited: number | undefined;
  /** Photos on show beside the list. They can be selected with its own, but never have the focus. */
  beside: ReadonlySet<number> = new Set();
  /** Scrolls to the photo at this index. A grid sets it. */
  reveal: (index: number) => void = () => {};

  constructor(ids: readonly number[]) {
    this.#ids = ids;
  }

  get ids(): readonly number[] {
    return this.#ids;
  }

  /** Empty while another list holds the selection. */
  get selection(): Selection {
    return this.#holdsSelection ? useSelection.getState() : noSelection;
  }

  get #holdsSelection(): boolean {
    return useSelection.getState().list === this;
  }

  readonly has = (id: number): boolean => {
    this.#members ??= new Set(this.#ids);
    return this.#members.has(id);
  };

  readonly isOnShow = (id: number): boolean => this.has(id) || this.beside.has(id);

  /** Takes the selection from any other list. What this one does not show is left out. */
  set({ ids, focus, pivot }: Selection): void {
    if (this.#ids.length === 0) {
      clearSelection();
      return;
    }
    if (focus !== this.selection.focus) this.#awaited = undefined;
    const shown = (id: number | null) => (id !== null && this.has(id) ? id : null);
    const kept = ids.values().every(this.isOnShow) ? ids : new Set(ids.values().filter(this.isOnShow));
    useSelection.setState({ list: this, ids: kept, focus: shown(focus), pivot: shown(pivot) });
  }

  activate(): void {
    if (!this.#holdsSelection) this.set(noSelection);
  }

  select(ids: readonly number[], focus: number | null = ids[0] ?? null): void {
    this.set({ ids: new Set(ids), focus, pivot: focus });
  }

  /** Goes back to a photo, which a filter may still be hiding, unless the user has left this list. */
  returnTo(id: number): void {
    if (!this.#holdsSelection) return;
    this.#awaited = this.has(id) ? undefined : id;
    if (this.#awaited !== undefined) return;
    this.select([id]);
    this.reveal(this.#ids.indexOf(id));
  }

  toggle(id: number): void {
    const ids = new Set(this.selection.ids);
    if (!ids.delete(id)) ids.add(id);
    this.set({ ids, focus: id, pivot: id });
  }

  /** Selects from the pivot to `id`, as Shift does in a file manager. */
  selectRange(id: number, keepOthers = false): void {
    const { ids, pivot } = this.selection;
    const [from, to] = [pivot ?? id, id].map((end) => this.#ids.indexOf(end));
    const range = this.#ids.slice(Math.min(from, to), Math.max(from, to) + 1);
    this.set({ ids: new Set(keepOthers ? [...ids, ...range] : range), focus: id, pivot: pivot ?? id });
  }

  /** When the focused photo leaves, the next one takes over, which lets a person work down a list by keyboard. */
  show(ids: readonly number[]): void {
    const before = this.#ids;
    if (ids === before) return;
    const wasBeside = this.#holdsSelection ? [...this.beside].filter((id) => !this.has(id)) : [];
    this.#ids = ids;
    this.#members = undefined;
    if (!this.#holdsSelection) return;
    if (this.#awaited !== undefined && this.has(this.#awaited)) this.select([this.#awaited]);
    // A photo that has moved from the list to beside it is no longer selected.
    const moved = this.beside.difference(new Set(wasBeside));
    const selection =
      moved.size > 0 ? { ...this.selection, ids: this.selection.ids.difference(moved) } : this.selection;
    if (selection.focus === null || this.has(selection.focus)) {
      this.set(selection);
      return;
    }
    const kept = [...selection.ids].filter(this.has);
    const next = kept.length > 0 ? undefined : successorOf(selection.focus, before, this.has);
    this.select(
      next === undefined ? [...kept, ...wasBeside.filter((id) => kept.length > 0 && selection.ids.has(id))] : [next],
    );
  }

  showBeside(ids: readonly number[] = []): void {
    this.beside = new Set(ids);
    if (this.#holdsSelection) this.set(this.selection);
  }
}

/** The list of a component that shows these photos. It is empty once the component has gone. */
export function usePhotoList(ids: readonly number[], beside?: readonly number[]): PhotoList {
  const [list] = useState(() => new PhotoList(ids));
  useLayoutEffect(() => list.show(ids), [list, ids]);
  useLayoutEffect(() => list.showBeside(beside), [list, beside]);
  useLayoutEffect(() => () => list.show([]), [list]);
  return list;
}

export function isInView(id: number): boolean {
  return useSelection.getState().list?.isOnShow(id) ?? false;
}
