// The sidebar is one stop for Tab, however many rows it has. The arrow keys move within it.
import { type FocusEvent, type KeyboardEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import { focusGrid } from '../grid/gridInput.ts';
import { focusStartOfView } from '../navigation/focus.tsx';
import { toggleSidebar } from '../navigation/preferences.ts';

const rowList = () => document.querySelector('[data-rows]');
const allRows = () => [...(rowList()?.querySelectorAll<HTMLElement>('[data-row]') ?? [])];

function focusRow(row: HTMLElement | undefined): void {
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: 'nearest' });
}

function focusCurrentRow(): void {
  const rows = allRows();
  focusRow(rows.find((row) => row.ariaCurrent) ?? rows[0]);
}

export function focusView(): void {
  focusStartOfView();
  focusGrid();
}

/** From the sidebar to the view, and from anywhere else to the sidebar. */
export function switchFocus(): void {
  if (!rowList()) flushSync(toggleSidebar);
  if (rowList()?.contains(document.activeElement)) focusView();
  else focusCurrentRow();
}

/** Whether an element has the focus inside it, and the props that find this out. */
export function useHasFocus() {
  const [hasFocus, setHasFocus] = useState(false);
  const watch = {
    onFocus: () => setHasFocus(true),
    onBlur: ({ currentTarget, relatedTarget }: FocusEvent) => setHasFocus(currentTarget.contains(relatedTarget)),
  };
  return [hasFocus, watch] as const;
}

function stepThroughRows(event: KeyboardEvent): void {
  const rows = allRows();
  const position = rows.findIndex((row) => row.parentElement?.contains(event.target as Node));
  const to = { ArrowDown: position + 1, ArrowUp: position - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  focusRow(rows[to]);
}

/** Shift+Tab would else stop at the list, which hands the focus straight back. */
function letTabOut({ key, currentTarget: list }: KeyboardEvent<HTMLElement>): void {
  if (key !== 'Tab') return;
  list.tabIndex = -1;
  document.addEventListener('focusin', () => list.setAttribute('tabindex', '0'), { once: true });
}

/** Props for the element around all rows, which takes Tab's stop and hands the focus on to the current row. */
export const rowListProps = {
  'data-rows': true,
  tabIndex: 0,
  onKeyDown(event: KeyboardEvent<HTMLElement>) {
    stepThroughRows(event);
    letTabOut(event);
  },
  onFocus({ target, currentTarget }: FocusEvent) {
    if (target === currentTarget && target.matches(':focus-visible')) focusCurrentRow();
  },
};
