// A folder that is renamed or moved gets a new row, and the focus would go with the old one.
import { type RefObject, useEffect } from 'react';
import { create } from 'zustand';

const useHeir = create<{ key?: string }>(() => ({}));

/** The row of this key takes the focus once it is there, unless something else has it by then. */
export const passFocusToRow = (key: string) => useHeir.setState({ key });

export function usePassedFocus(key: string | undefined, row: RefObject<HTMLElement | null>): void {
  const isHeir = useHeir((heir) => key !== undefined && heir.key === key);
  useEffect(() => {
    if (!isHeir) return;
    useHeir.setState({ key: undefined });
    if (document.activeElement === document.body) row.current?.focus();
  }, [isHeir, row]);
}
