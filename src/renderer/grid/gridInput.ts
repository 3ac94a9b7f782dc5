import type { DragEvent, KeyboardEvent, MouseEvent, SyntheticEvent } from 'react';
import { holdsCommandKey } from '../commands/keys.ts';
import { photoMenu } from '../commands/photoMenu.ts';
import { select, selectedIds, selectRange, toggleSelected, useSelection } from '../navigation/selection.ts';
import { showContextMenu } from '../ui/contextMenu.tsx';
import { openViewer } from '../viewer/state.ts';
import { startPhotoDrag } from './drag.ts';
import type { Viewport } from './useViewport.ts';

export function indexUnder({ target }: SyntheticEvent): number | undefined {
  const tile = (target as Element).closest<HTMLElement>('[data-index]');
  return tile ? Number(tile.dataset.index) : undefined;
}

export function focusGrid(): void {
  document.querySelector<HTMLElement>('main [role=listbox]')?.focus({ preventScroll: true });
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
export function gridInput(ids: readonly number[], viewport: Viewport) {
  /** An action on a selected photo applies to the whole selection; on another, to that photo alone. */
  function targets(index: number): number[] {
    if (!useSelection.getState().ids.has(ids[index])) select([ids[index]]);
    return selectedIds();
  }

  return {
    onClick(event: MouseEvent) {
      const index = indexUnder(event);
      if (index === undefined) return;
      if (event.shiftKey) selectRange(ids, ids[index], holdsCommandKey(event));
      else if (holdsCommandKey(event)) toggleSelected(ids[index]);
      else select([ids[index]]);
    },

    onDoubleClick(event: MouseEvent) {
      const index = indexUnder(event);
      if (index !== undefined && !event.shiftKey && !holdsCommandKey(event)) openViewer(ids, ids[index]);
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
      if (event.altKey || ids.length === 0) return;
      const focused = ids.indexOf(useSelection.getState().focus ?? -1);
      const index = focused < 0 ? firstInView(viewport) : focused;
      const moved = destination(event.key, index, viewport);
      if (moved !== undefined) {
        const to = focused < 0 && event.key.startsWith('Arrow') ? index : moved;
        if (event.shiftKey) selectRange(ids, ids[to]);
        else if (holdsCommandKey(event)) useSelection.setState({ focus: ids[to] });
        else select([ids[to]]);
        viewport.reveal(to);
      } else if (event.key === ' ') {
        if (event.ctrlKey || event.metaKey) toggleSelected(ids[index]);
        else openViewer(ids, ids[index]);
      } else if (event.key === 'Escape') {
        select([], useSelection.getState().focus);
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
