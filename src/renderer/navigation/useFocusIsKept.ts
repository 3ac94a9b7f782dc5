import { useEffect } from 'react';
import { focusGrid } from '../grid/gridInput.ts';
import { focusStartOfView } from './focus.tsx';

const isLost = () => document.activeElement === document.body;

function focusView(): void {
  document.querySelector<HTMLElement>('main[tabindex]')?.focus();
  if (isLost()) focusGrid();
  if (isLost()) focusStartOfView();
}

/** When what had the focus leaves the page, as the last duplicate does, and nothing takes over, the view gets it. */
export function useFocusIsKept(): void {
  useEffect(() => {
    let focused: Element | undefined;
    let frame = 0;
    const hasGone = () => isLost() && focused?.isConnected === false;
    const observer = new MutationObserver(() => {
      if (!hasGone()) return;
      cancelAnimationFrame(frame);
      // Dialogs and menus give the focus back in the next frame, and know better where it belongs.
      frame = requestAnimationFrame(() => {
        frame = requestAnimationFrame(() => hasGone() && focusView());
      });
    });
    function note({ target }: FocusEvent) {
      focused = target as Element;
    }
    observer.observe(document.body, { childList: true, subtree: true });
    document.addEventListener('focusin', note);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
      document.removeEventListener('focusin', note);
    };
  }, []);
}
