import { useRef } from 'react';
import type { PressEvent } from 'react-aria-components';
import { DOUBLE_CLICK_MS } from './doubleClick.ts';

/** For buttons that move on to the next thing, which the second half of a double click must not reach. */
export function useSingleClick() {
  const lastAt = useRef(-Infinity);
  return (run: () => unknown) =>
    ({ pointerType }: PressEvent) => {
      if (pointerType === 'mouse' && performance.now() - lastAt.current < DOUBLE_CLICK_MS) return;
      lastAt.current = performance.now();
      run();
    };
}
