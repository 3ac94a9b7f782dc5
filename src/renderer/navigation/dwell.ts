// What the user lingers on is what they are likely to act on next, so its work can begin before they do.
import { create } from 'zustand';
import { useSelection } from './selection.ts';

/** Longer than the steps of a held key or a passing pointer, and shorter than a hand takes from a click to a key. */
const DWELL_MS = 120;

const usePointed = create<{ id?: number }>(() => ({}));

/** Names the photo under the pointer, if there is one. */
export const pointAt = (id?: number): void => usePointed.setState({ id });

interface Store<State> {
  subscribe(listener: (now: State, before: State) => void): () => void;
}

function onDwell<State>(store: Store<State>, idOf: (state: State) => number | undefined, act: (id: number) => void) {
  let timer: number | undefined;
  const stop = store.subscribe((now, before) => {
    const id = idOf(now);
    if (id === idOf(before)) return;
    clearTimeout(timer);
    if (id !== undefined) timer = window.setTimeout(act, DWELL_MS, id);
  });
  return () => {
    clearTimeout(timer);
    stop();
  };
}

/** Calls `act` when one photo has stayed selected for a moment, until the function that it returns is called. */
export const onSelectionDwell = (act: (id: number) => void) =>
  onDwell(useSelection, ({ ids }) => (ids.size === 1 ? ids.values().next().value : undefined), act);

/** The same for the photo under the pointer. */
export const onPointerDwell = (act: (id: number) => void) => onDwell(usePointed, ({ id }) => id, act);
