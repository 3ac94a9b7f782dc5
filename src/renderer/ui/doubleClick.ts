/** The systems' usual double-click interval. */
export const DOUBLE_CLICK_MS = 500;

const topOverlay = () => [...document.querySelectorAll('[role=dialog], [role=menu]')].at(-1);

/**
 * The first click of a double click may open or close a dialog or a menu. The second must not close it again, nor
 * reach what has come under the pointer.
 */
export function dropClicksThroughOverlays(): void {
  let atPress: Element | undefined;
  let atFirstPress: Element | undefined;
  function drop(event: MouseEvent): void {
    if (event.detail === 1 && event.type === 'mousedown') atFirstPress = atPress;
    if (event.detail < 2 || topOverlay() === atFirstPress) return;
    event.preventDefault();
    event.stopPropagation();
  }
  // A menu opens on this event, which comes before those that count the clicks.
  window.addEventListener('pointerdown', () => (atPress = topOverlay()), true);
  for (const type of ['mousedown', 'click', 'dblclick'] as const) document.addEventListener(type, drop, true);
  // React Aria listens on the document. It must not see a click beside an overlay, but makes up any that a button misses.
  window.addEventListener(
    'click',
    (event) => topOverlay()?.contains(event.target as Node) === false && drop(event),
    true,
  );
}
