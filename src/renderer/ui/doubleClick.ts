/** The systems' usual double-click interval. */
export const DOUBLE_CLICK_MS = 500;

/** The first click of a double click may close a dialog or a menu. The second must not reach what lay beneath. */
export function dropClicksThroughOverlays(): void {
  let overlay: Element | null = null;
  function drop(event: MouseEvent): void {
    if (event.detail === 1 && event.type === 'mousedown')
      overlay = (event.target as Element).closest('[role=dialog], [role=menu]');
    if (event.detail < 2 || !overlay || overlay.isConnected) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ['mousedown', 'click', 'dblclick'] as const) document.addEventListener(type, drop, true);
}
