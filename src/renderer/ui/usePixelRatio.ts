import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();

function watch(): void {
  const onChange = () => {
    watch();
    for (const listener of listeners) listener();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, { once: true });
}
watch();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The screen's pixels to a CSS pixel. It changes when the window is zoomed, or moves to another screen. */
export const usePixelRatio = () => useSyncExternalStore(subscribe, () => devicePixelRatio);
