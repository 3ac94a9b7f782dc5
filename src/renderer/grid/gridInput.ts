import type { DragEvent, KeyboardEvent, MouseEvent, SyntheticEvent } from 'react';
import { holdsCommandKey } from '../commands/keys.ts';
import { photoMenu } from '../commands/photoMenu.ts';
import { pointAt } from '../navigation/dwell.ts';
import { type PhotoList, selectedIds } from '../navigation/selection.ts';
import { showContextMenu } from '../ui/contextMenu.tsx';
import { viewInList } from '../viewer/state.ts';
import { startPhotoDrag } from './drag.ts';
import type { Viewport } from './useViewport.ts';

export function indexUnder({ target }: SyntheticEvent): number | undefined {
  const tile = (target as Element).closest<HTMLElement>('[data-index]');
  return tile ? Number(tile.dataset.index) : undefined;
}

export function focusGrid(): void {
  const find = (which: string) => document.querySelector<HTMLElement>(`main [role=listbox]${which}`);
  (find('[data-active]') ?? find(''))?.focus({ preventScroll: true });
}

export function firstInView({ layout, top }: Viewport): number {
  const row = layout.rowAt(top());
  return layout.rowStarts[layout.rowTops[row] < top() ? Math.min(row + 1, layout.rowStarts.length - 1) : row];
}

/** The photo that a key moves to from the one at `index`. */
function destination(key: string, index: number, { layout, height }: Viewport): number | undefined {
  const row = layout.rowOf(index);
  const box = layout.box(index, row);
  const inRow = (to: number) => (to in layout.rowStarts ? layout.nearestInRow(to, box.left + box.width / 2) : index);
  const moves: Record<string, () => number> = {
    ArrowLeft: () => Math.max(0, index - 1),
    ArrowRight: () => Math.min(layout.count - 1, index + 1),
    ArrowUp: () => inRow(row - 1),
    ArrowDown: () => inRow(row + 1),
    PageUp: () => inRow(layout.rowAt(box.top + box.height - height)),
    PageDown: () => inRow(layout.rowAt(box.top + height)),
    Home: () => 0,
    End: () => layout.count - 1,
  };
  return moves[key]?.();
}

/** The mouse and the keys of a file manager, as props for the listbox. */
export function gridInput(list: PhotoList, viewport: Viewport) {
  /** An action on a selected photo applies to the whole selection; on another, to that photo alone. */
  function targets(index: number): number[] {
    if (!list.selection.ids.has(list.ids[index])) list.select([list.ids[index]]);
    return selectedIds();
  }

  return {
    onFocus: () => list.activate(),

    onPointerOver: (event: MouseEvent) => pointAt(list.ids[indexUnder(event) ?? -1]),
    onPointerLeave: () => pointAt(),

    onClick(event: MouseEvent) {
      const index = indexUnder(event);
      if (index === undefined) return;
      if (event.shiftKey) list.selectRange(list.ids[index], holdsCommandKey(event));
      else if (holdsCommandKey(event)) list.toggle(list.ids[index]);
      else list.select([list.ids[index]]);
    },

    onDoubleClick(event: MouseEvent) {
      const index = indexUnder(event);
      if (index !== undefined && !event.shiftKey && !holdsCommandKey(event)) viewInList(list, list.ids[index]);
    },

    onContextMenu(event: MouseEvent) {
      const index = indexUnder(event);
      if (index !== undefined) showContextMenu(event, photoMenu(targets(index)));
    },

    onDragStart(event: DragEvent) {
      const index = indexUnder(event);
      if (index !== undefined) startPhotoDrag(event, targets(index));
    },

    onKeyDown(event: KeyboardEvent) {
      if (event.altKey || list.ids.length === 0) return;
      const focused = list.ids.indexOf(list.selection.focus ?? -1);
      const index = focused < 0 ? firstInView(viewport) : focused;
      const moved = destination(event.key, index, viewport);
      if (moved !== undefined) {
        const to = focused < 0 && event.key.startsWith('Arrow') ? index : moved;
        if (event.shiftKey) list.selectRange(list.ids[to]);
        else if (holdsCommandKey(event)) list.set({ ...list.selection, focus: list.ids[to] });
        else list.select([list.ids[to]]);
        viewport.reveal(to);
      } else if (event.key === ' ') {
        if (event.ctrlKey || event.metaKey) list.toggle(list.ids[index]);
        else viewInList(list, list.ids[index]);
      } else if (event.key === 'Escape') {
        list.select([], list.selection.focus);
      } else if (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey)) {
        viewport.reveal(index);
        const { left, top, width, height } = viewport.layout.box(index);
        const clientX = event.currentTarget.getBoundingClientRect().left + left + width / 2;
        const clientY =
          (viewport.scroller.current?.getBoundingClientRect().top ?? 0) + top - viewport.top() + height / 2;
        showContextMenu({ clientX, clientY }, photoMenu(targets(index)));
      } else {
        return;
      }
      event.preventDefault();
    },
  };
}
