/** Sections load one by one, and would push the current row out of sight. Once the user takes over, rows stay put. */
export function keepCurrentRowInSight(list: HTMLElement | null) {
  if (!list) return;
  const observer = new MutationObserver(() =>
    list.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
  );
  observer.observe(list, { childList: true, subtree: true });
  const stop = () => observer.disconnect();
  for (const type of ['wheel', 'pointerdown', 'focusin', 'dragenter'])
    list.addEventListener(type, stop, { once: true, passive: true });
  return stop;
}
