// Piles are found once and then stay put while the user works through them, also across visits to other views.
import { create } from 'zustand';
import type { Filter } from '../../shared/contract/browse.ts';
import type { FoundPiles } from '../../shared/contract/piles.ts';
import { engine } from '../engine/client.ts';
import { editDepth } from '../engine/edits.ts';
import { toast } from '../ui/toast.tsx';
import type { KeyedPile } from './arrangement.ts';

interface Arrangement {
  piles: KeyedPile[];
  /** The key of the pile on show. */
  current: number;
}

interface Step extends Arrangement {
  label: string;
  /** How many edits to photos lay before it. Undo takes back whichever came last, an edit or a step. */
  edits: number;
}

/** What piles were asked of. `conditions` is anything else that they depend on. */
interface Asked {
  filter: string;
  conditions: string;
}

interface Sorting extends Arrangement {
  asked?: Asked;
  found?: { features: FoundPiles['features']; ids: ReadonlySet<number> };
  error?: Error;
  past: Step[];
  future: Step[];
}

const UNSORTED: Sorting = { piles: [], current: 0, past: [], future: [] };

export const useSorting = create<Sorting>(() => UNSORTED);

export async function sort(filter: Filter, conditions: string): Promise<void> {
  const asked = { filter: JSON.stringify(filter), conditions };
  useSorting.setState({ ...UNSORTED, asked }, true);
  const outcome = await engine.call('piles.find', { filter }).then(
    ({ piles, rest, features }) => ({
      piles: piles.map((pile, key) => ({ ...pile, key })),
      found: { features, ids: new Set([...piles.flatMap(({ ids }) => ids), ...rest]) },
    }),
    (error: Error) => ({ error }),
  );
  if (useSorting.getState().asked === asked) useSorting.setState(outcome);
}

export const showPile = (current: number): void => useSorting.setState({ current });

/** Changes the piles, as a step that undo takes back. `key` is the pile that it is about. */
export function rearrange(label: string, key: number, change: (piles: KeyedPile[]) => KeyedPile[]): void {
  useSorting.setState(({ piles, past }) => ({
    piles: change(piles),
    current: key,
    past: [...past, { label, piles, current: key, edits: editDepth() }],
    future: [],
  }));
  toast(label, { action: { label: 'Undo', run: undoStep.run } });
}

/** Goes to the last step of one list, and puts the present on the other. */
function travel(from: 'past' | 'future', to: 'past' | 'future'): string | undefined {
  const state = useSorting.getState();
  const step = state[from].at(-1);
  if (!step) return undefined;
  useSorting.setState({
    piles: step.piles,
    current: step.current,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], { ...step, piles: state.piles, edits: editDepth() }],
  });
  return step.label;
}

export const undoStep = {
  when: () => (useSorting.getState().past.at(-1)?.edits ?? -Infinity) >= editDepth(),
  run() {
    const label = travel('past', 'future');
    if (label) toast(`Undone: ${label}`, { action: { label: 'Redo', run: redoStep.run } });
  },
};

export const redoStep = {
  when: () => (useSorting.getState().future.at(-1)?.edits ?? Infinity) <= editDepth(),
  run() {
    const label = travel('future', 'past');
    if (label) toast(label, { action: { label: 'Undo', run: undoStep.run } });
  },
};
